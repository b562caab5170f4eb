"""Turns snapshots into the events of `--json`."""

from collections.abc import Iterator, Sequence

from engine.events import Moved
from engine.notation import Json, action_json, event_json, public_json, ticket_json, view_json
from engine.payments import as_cards
from engine.scoring import score_json
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import FeedItem, Invitation, Result, Snapshot, Tone


def result_json(game: str, names: Sequence[str], result: Result) -> Json:
    outcome = result.outcome
    return {
        "game": game,
        "state_hash": result.state_hash,
        "audit": result.audit,
        "winners": [names[seat] for seat in outcome.winners],
        "players": [score_json(s, name) for s, name in zip(outcome.scores, names, strict=True)],
        "tie_break": outcome.tie_break,
        "split": result.split,
        "retired": list(result.retired),
    }


def changes(old: Snapshot, new: Snapshot) -> Iterator[Json]:
    if new.lobby and new.invitation:
        if new.lobby.hosting and not old.lobby:
            yield {"event": "lobby", **_invitation_json(new.invitation)}
        if new.names != old.names:
            yield {"event": "seats", "players": new.names}
    elif new.invitation and new.game and (not old.game or new.invitation != old.invitation):
        yield {"event": "listening", **_invitation_json(new.invitation)}
    if new.view and not old.view:
        yield {
            "event": "started",
            "game": new.game,
            "seat": new.seat,
            "players": new.names,
            "record": new.record,
        }
    told = old.feed[-1].number if old.feed else -1
    untold = new.feed[-1].number - told if new.feed else 0
    for item in new.feed[-untold:] if untold else ():
        if not item.old:
            yield _feed_event(new, item)
    if new.waiting_for != old.waiting_for:
        yield {"event": "waiting" if new.waiting_for else "continuing", "names": new.waiting_for}
    if new.view and new.asked not in (None, old.asked):
        legal = [action_json(new.view, action) for action in new.view.legal]
        yield {"event": "turn", "view": view_json(new.view), "legal": legal}
    if new.result and not old.result:
        yield {"event": "result", **result_json(new.game, new.names, new.result)}


def replay_events(replay: Replay) -> Iterator[Json]:
    board = replay.board
    for frame in replay.frames:
        yield {
            "event": "frame",
            "text": frame.text,
            "log": [event_json(board, event) for event in frame.events],
            "face_up": frame.state.row,
            "hands": [held and dict(as_cards(held.hand)) for held in frame.holdings],
            "tickets": [
                held and [ticket_json(board.tickets[ticket]) for ticket in held.tickets]
                for held in frame.holdings
            ],
        }
    yield {"event": "result", **result_json(replay.game, replay.names, replay.result)}


def _invitation_json(invitation: Invitation) -> Json:
    addresses = invitation.addresses
    return {"address": addresses[0], "addresses": addresses, "code": invitation.code}


def _feed_event(now: Snapshot, item: FeedItem) -> Json:
    if item.tone is Tone.CHAT:
        return {"event": "chat", "name": item.name, "text": item.text}
    if item.event is None or now.board is None:
        return {"event": "notice", "text": item.text}
    if isinstance(move := item.event, Moved):
        action = public_json(now.board, move.action, move.card)
        return {"event": "move", "step": item.step, "seat": move.seat, "action": action}
    return {"event": "table", "step": item.step, **event_json(now.board, item.event)}
