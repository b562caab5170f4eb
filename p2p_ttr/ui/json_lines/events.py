"""Turns snapshots into the events of `--json`."""

from collections.abc import Iterator, Sequence

from engine.events import Moved
from engine.notation import Json, action_json, event_json, public_json, ticket_json, view_json
from engine.payments import as_cards
from engine.scoring import score_json
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.news import News, Tone
from p2p_ttr.client.phones import PhoneInvitation, PhoneKnock
from p2p_ttr.client.snapshot import Invitation, Snapshot
from p2p_ttr.client.standings import Result
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import PageLink
from p2p_ttr.ui.browser import PageNews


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
        "put_out": list(result.put_out),
        "latecomers": [{"name": name, "took_over": seat} for name, seat in result.latecomers],
        "autopilot": [{"name": name, "turns": turns} for name, turns in result.autopilot],
    }


def events_for(changes: Changes) -> Iterator[Json]:
    old, new = changes.before, changes.now
    if new.lobby and new.invitation:
        if new.lobby.hosting and not old.lobby:
            yield {"event": "lobby", **_invitation_json(new.invitation)}
        if (new.names, new.colours, new.terms) != (old.names, old.colours, old.terms):
            yield {"event": "seats", "players": new.names, **_terms_json(new)}
    elif new.invitation and new.game and (not old.game or new.invitation != old.invitation):
        yield {"event": "listening", **_invitation_json(new.invitation)}
    if new.view and not old.view:
        yield {
            "event": "started",
            "game": new.game,
            "seat": new.sharers[0].seat if new.sharers else new.seat,
            "seats": [person.seat for person in new.people],
            "players": new.names,
            "record": new.record,
            **_terms_json(new),
        }
    yield from (_news_event(new, item) for item in changes.news if not item.old)
    if new.waiting_for != old.waiting_for:
        yield {"event": "waiting" if new.waiting_for else "continuing", "names": new.waiting_for}
    if new.view and changes.new_decision:
        legal = [action_json(new.view, action) for action in new.view.legal]
        view, clock = view_json(new.view), {} if new.clock is None else {"seconds": new.clock}
        yield {"event": "turn", "id": new.turn_id, "view": view, "legal": legal, **clock}
    if new.result and not old.result:
        yield {"event": "result", **result_json(new.game, new.names, new.result)}


def page_event(news: PageNews) -> Json:
    match news.subject:
        case PageLink() as link:
            return {"event": "web", "url": link.url}
        case PhoneInvitation(url, screen_url):
            return {"event": "phones", "url": url, "screen_url": screen_url}
        case PhoneKnock() as knock:
            seats = [way.seat for way in knock.ways]
            return {"event": "knock", "id": knock.id, "name": knock.name, "seats": seats}
    return {"event": "notice", "text": news.text}


def replay_events(replay: Replay) -> Iterator[Json]:
    board = replay.board
    for moment in replay.moments:
        yield {
            "event": "frame",
            "text": [item.text for item in moment.news],
            "log": [event_json(board, item.event) for item in moment.news if item.event],
            "face_up": moment.state.row,
            "hands": [held and dict(as_cards(held.hand)) for held in moment.holdings],
            "tickets": [
                held and [ticket_json(board.tickets[ticket]) for ticket in held.tickets]
                for held in moment.holdings
            ],
        }
    yield {"event": "result", **result_json(replay.game, replay.names, replay.result)}


def _terms_json(now: Snapshot) -> Json:
    terms = now.terms
    return {
        "colours": now.colours,
        "rules": terms.rules,
        "clock": terms.clock,
        "hints": terms.hints,
    }


def _invitation_json(invitation: Invitation) -> Json:
    addresses = invitation.addresses
    return {"address": addresses[0], "addresses": addresses, "code": invitation.code}


def _news_event(now: Snapshot, item: News) -> Json:
    if item.tone is Tone.CHAT:
        return {"event": "chat", "name": item.name, "text": item.text}
    if item.refused:
        return {"event": "refused", "reason": item.text}
    if item.nudged is not None:
        return {"event": "notice", "text": item.text, "nudged": item.nudged}
    if item.event is None or now.board is None:
        return {"event": "notice", "text": item.text}
    if isinstance(move := item.event, Moved):
        action = public_json(now.board, move.action, move.card)
        return {"event": "move", "step": item.step, "seat": move.seat, "action": action}
    return {"event": "table", "step": item.step, **event_json(now.board, item.event)}
