"""The `bot` protocol: a `turn` event on one line, and an action on one line in answer."""

import json

import msgspec

from engine import Action, MalformedAction, View
from engine.notation import action_json, parse_action, view_json
from engine.phrases import phrase
from p2p_ttr.arena.views import parse_view
from p2p_ttr.errors import BadInput

MAX_EVENT_BYTES = 32_000_000
MAX_ANSWER_BYTES = 64_000


class _Event(msgspec.Struct):
    event: object = None
    view: msgspec.Raw = msgspec.Raw(b"null")


def turn_line(view: View) -> str:
    legal = [action_json(view, action) for action in view.legal]
    return json.dumps({"event": "turn", "view": view_json(view), "legal": legal})


def read_turn(line: bytes) -> View | None:
    """The view of a `turn` event, or None for any other event. Raises BadInput."""
    try:
        event = msgspec.json.decode(line, type=_Event)
    except (ValueError, RecursionError):
        raise BadInput(phrase("it is not a JSON object")) from None
    if event.event is None:
        raise BadInput(phrase('it has no "event"'))
    return parse_view(bytes(event.view)) if event.event == "turn" else None


def answer_line(view: View, action: Action) -> str:
    return json.dumps(action_json(view, action))


def read_answer(view: View, line: bytes) -> Action:
    """Raises MalformedAction or IllegalAction."""
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise MalformedAction("It is not JSON.") from None
    action = parse_action(data, view.state.row)
    view.check(action)
    return action
