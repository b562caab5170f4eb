"""Stand-ins for what the simulator does not test, so that thousands of games are affordable."""

import hashlib
from contextlib import ExitStack, contextmanager
from functools import cache
from types import SimpleNamespace, coroutine
from unittest.mock import patch

from nacl.exceptions import BadSignatureError

from p2p_ttr import deck
from p2p_ttr.client.news import EventReader
from p2p_ttr.deck import same_secret, shuffle_proof
from p2p_ttr.session import bot_seats, loop
from p2p_ttr.session.snapshots import SnapshotMaker
from p2p_ttr.table import Roster
from p2p_ttr.wire import identity, roster
from tests.deck.fast_group import fast_group
from tests.sim.person import random_move


@contextmanager
def shortcuts(real_group):
    """Every peer makes the same pure checks of the same bytes, so each is made once."""
    with ExitStack() as stack:

        def put(owner, name, value):
            stack.enter_context(patch.object(owner, name, value))

        if not real_group:
            stack.enter_context(fast_group())
            put(identity, "SigningKey", _HashKey)
            put(roster, "VerifyKey", _HashKey)
            put(same_secret, "prove", lambda claim, _secret, _spread=map: _hash_proof(claim))
            put(same_secret, "check", _check_hash_proof)
            put(deck, "prove_mix", _prove_mix)
            put(deck, "check_mix", _check_mix)
        stack.enter_context(patch("os.fsync", lambda _: None))
        put(EventReader, "read", lambda *_: ())
        put(SnapshotMaker, "tell", lambda _: None)
        for name in ("open", "open_step"):
            put(Roster, name, _once_for_bytes(getattr(Roster, name)))
        for name in ("check_mix", "check_blind", "check_shares", "read_pile", "mix"):
            put(deck, name, _once(getattr(deck, name)))
        for name in ("commit", "derive", "card_point", "secret_key"):
            put(deck, name, cache(getattr(deck, name)))
        yield


@contextmanager
def simulated_system(world):
    """Each laptop has its own two clocks. Bots move at random, and need no thread."""

    def think(_seats, _level, view):
        action = random_move(view.legal, world.rng)
        return SimpleNamespace(
            done=lambda: True, result=lambda: action, add_done_callback=lambda wake: wake(None)
        )

    def date():
        return world.clock.now + world.current.date_offset

    with (
        patch("time.monotonic", lambda: world.clock.now + world.current.uptime_offset),
        patch("time.time", date),
        patch("time.time_ns", lambda: int(date() * 1e9)),
        patch.object(bot_seats.BotSeats, "_think", think),
        patch.object(bot_seats, "asyncio", SimpleNamespace(create_task=lambda thought: thought)),
        patch.object(loop, "asyncio", SimpleNamespace(sleep=_pause)),
    ):
        yield


@coroutine
def _pause(_seconds):
    yield


class _HashKey:
    """Its own public key, so anyone could forge with it. No laptop here tries."""

    def __init__(self, key):
        self.verify_key = key

    def sign(self, text):
        return SimpleNamespace(signature=hashlib.blake2b(text, key=self.verify_key).digest())

    def verify(self, text, signature):
        if self.sign(text).signature != signature:
            raise BadSignatureError


def _hash_proof(claim):
    return claim.digest().ljust(same_secret.PROOF_SIZE)


def _check_hash_proof(claim, proof, _spread=map):
    if proof != _hash_proof(claim):
        raise deck.BadProof("the proof is of something else")


def _prove_mix(before, after, key, _seed, context, _spread=map):
    return shuffle_proof.statement_digest(before, after, key, context)


def _check_mix(before, after, key, proof, context, _spread=map):
    if proof != shuffle_proof.statement_digest(before, after, key, context):
        raise deck.BadProof("the proof is of another shuffle")


def _once(function):
    cached = cache(function)
    return lambda *given: cached(*[tuple(x) if isinstance(x, list) else x for x in given])


def _once_for_bytes(method):
    known = {}

    def remembering(roster, raw):
        if raw not in known:
            known[raw] = method(roster, raw)
        return known[raw]

    return remembering
