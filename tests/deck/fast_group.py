"""An insecure, quick stand-in for the group: the integers modulo its order."""

from contextlib import contextmanager
from unittest.mock import patch

from p2p_ttr.deck import BadProof, group
from p2p_ttr.deck.group import NOT_A_POINT, ORDER, SIZE


def _point(number):
    # Shifted by one, so that zero has the bytes of the real identity.
    return (number % ORDER + 1).to_bytes(SIZE, "little")


def _number(point):
    number = int.from_bytes(point, "little") - 1
    if len(point) != SIZE or not 0 <= number < ORDER:
        raise BadProof(NOT_A_POINT)
    return number


@contextmanager
def fast_group():
    with patch.multiple(
        group,
        is_valid=lambda point: len(point) == SIZE and 1 < int.from_bytes(point, "little") <= ORDER,
        mul=lambda scalar, point: _point(scalar * _number(point)),
        mul_base=_point,
        add=lambda left, right: _point(_number(left) + _number(right)),
        sub=lambda left, right: _point(_number(left) - _number(right)),
        from_hash=lambda digest: _point(int.from_bytes(digest, "little")),
    ):
        yield
