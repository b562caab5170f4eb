"""Seeded damage to msgpack data: to its bytes, or to one value deep inside it."""

import msgpack

ODD_VALUES = [
    *(None, True, 0, 1, 2, 7, 8, -1, 2**31, 2**62, 2**64 - 1, 0.5),
    *("", "x", "\x1b[2J", "\U0001f682" * 401, "draw", "claim", "keep", "tunnel", "station"),
    *("Hello", "Mix", "MixProofs", "Shares", "Blinded", "Play", "Reveal", "Vote", "Evidence"),
    *(b"", b"x", bytes(32), b"\xff" * 32, bytes(64), bytes(80)),
    *([], [0], [[]], [b""], [0, 0], {}, {"red": 1}, {"red": -1}, {1: 1}, msgpack.ExtType(1, b"")),
]


def mutate(data, rng):
    if rng.random() < 0.25:
        return _mutate_bytes(data, rng)
    return msgpack.packb(_mutate_value(msgpack.unpackb(data), rng))


def _mutate_bytes(data, rng):
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.choice([0, 1, 1, 32, 999]) :]


def _mutate_value(value, rng):
    if isinstance(value, list | dict) and value and rng.random() < 0.9:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        # Mostly the last field, where the payloads are.
        key = keys[-1] if rng.random() < 0.4 else rng.choice(keys)
        if rng.random() < 0.05:
            del value[key]
        elif isinstance(value, list) and rng.random() < 0.05:
            value.append(value[key])
        else:
            value[key] = _mutate_value(value[key], rng)
        return value
    if isinstance(value, bytes) and rng.random() < 0.7:
        return _mutate_bytes(value, rng)
    if isinstance(value, str) and len(value) > 400:
        return _mutate_bytes(value.encode(), rng).decode(errors="replace")
    if type(value) is int and rng.random() < 0.7:
        return value + rng.choice([-2, -1, 1, 2])
    return rng.choice(ODD_VALUES)
