"""The samples that the first release made, and how today's output is held against them."""

import json
import lzma
from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")
# Counts by colour: another key in one of these is another value, not an addition.
_CARD_COUNTS = {"hand", "hands", "pay", "laid", "discards", "shown"}


def load(name):
    data = (SAMPLES / name).read_bytes()
    return json.loads(lzma.decompress(data) if name.endswith(".xz") else data)


def as_json(value):
    return json.loads(json.dumps(value))


def assert_kept(old, new, where="", key=""):
    """`new` holds all of `old`, unchanged. Its objects may have more keys."""
    assert type(new) is type(old), f"{where}: {old!r} became {new!r}"
    if isinstance(old, dict) and key not in _CARD_COUNTS:
        for name, value in old.items():
            assert name in new, f"{where}: {name!r} is lost"
            assert_kept(value, new[name], f"{where}.{name}", name)
    elif isinstance(old, list):
        for place, pair in enumerate(zip(old, new, strict=False)):
            assert_kept(*pair, f"{where}[{place}]", key)
        assert len(new) == len(old), f"{where}: {len(old)} items became {len(new)}"
    else:
        assert new == old, f"{where}: {old!r} became {new!r}"


def assert_events_kept(old, new):
    """New kinds of event pass, and so do more notices. Chat may overtake other events."""

    def of(events, *kinds):
        return [event for event in events if event["event"] in kinds]

    ordered = {event["event"] for event in old} - {"chat", "notice"}
    ordered |= {"move", "table", "turn", "refused", "error", "result"}
    assert_kept(of(old, *ordered), of(new, *ordered), "events")
    assert_kept(of(old, "chat"), of(new, "chat"), "chat")
    later = (event["text"] for event in of(new, "notice"))
    for notice in of(old, "notice"):
        assert notice["text"] in later, f"the notice {notice['text']!r} is lost"
