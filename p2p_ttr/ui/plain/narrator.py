"""Says what is new in each snapshot, and what can be typed now."""

from dataclasses import replace

from engine import Claim, Pass, Station, Tickets, View
from engine.board import WILD
from engine.phrases import listing
from engine.state import Phase
from p2p_ttr.client.describe import counted
from p2p_ttr.client.news import News, Tone
from p2p_ttr.client.snapshot import Reach, Snapshot, Stage
from p2p_ttr.client.tickets import progress_of
from p2p_ttr.ui.plain import moves, reports
from p2p_ttr.ui.plain.questions import numbered
from p2p_ttr.ui.plain.scores import result_lines

_RECALLED = 6  # moves told again on coming back to a game


def news(before: Snapshot, now: Snapshot) -> list[str]:
    lines = []
    entered = now.stage is not before.stage or now.game != before.game
    if now.invitation and now.stage is Stage.LOBBY and now.invitation != before.invitation:
        lines += invitation(now)
    if entered and now.stage is Stage.PLAYING and now.board:
        watching = "You are watching " if now.seat is None else "You are playing "
        lines.append(f"{watching}{_title(now)}. In turn order: {_seats(now)}.")
        lines.append("Type help for the commands, or rules.")
    heard = before.news[-1].number if before.news else -1
    fresh = [item for item in now.news if item.number > heard]
    recalled = [item for item in fresh if item.old][-_RECALLED:]
    lines += map(feed_line, recalled + [item for item in fresh if not item.old])
    if now.stage is Stage.LOBBY:
        known = lobby(before)
        lines += [line for line in lobby(now) if line not in known]
    if now.progress and (not before.progress or before.progress.text != now.progress.text):
        lines.append(f"{now.progress.text.rstrip('.')}.")
    if now.waiting_for and now.waiting_for != before.waiting_for:
        lines += waiting(now)
    if before.view and now.view and now.stage is Stage.PLAYING and not entered:
        lines += _ticket_news(before.view, now.view)
    if now.stage is Stage.OVER and now.result:
        lines += result_lines(now.result, now.names) if entered else []
        me = "" if now.seat is None else now.names[now.seat]
        askers = (name for name in now.rematch if name not in (me, *before.rematch))
        lines += [f"{name} wants a rematch." for name in askers]
    return lines


def feed_line(item: News) -> str:
    return f"{item.name} says: {item.text}" if item.tone is Tone.CHAT else item.text


def invitation(now: Snapshot) -> list[str]:
    if not now.invitation:
        return []
    first, *others = now.invitation.addresses or ("ADDRESS",)
    lines = [f"Table code: {now.invitation.code}", f"Friends type: ttr-peer join {first}"]
    return lines + [f"Other addresses of this laptop: {', '.join(others)}"] * bool(others)


def lobby(now: Snapshot) -> list[str]:
    if not now.lobby or not now.board:
        return []
    first = f"{now.lobby.first} moves first." if now.lobby.first else "The first move goes by lot."
    seats = f"{len(now.seats)} of at most {now.board.rules.max_players}"
    lines = [f"Lobby for {_title(now)}. Players, {seats}: {_seats(now)}. {first}"]
    if now.lobby.starts_at:
        lines.append(f"The game begins when there are {now.lobby.starts_at} players.")
    if now.lobby.hosting:
        return [*lines, "Type start, bot, unbot, map NAME, first NAME, say TEXT, or help."]
    return [*lines, f"Waiting for {now.lobby.host} to start. Type say TEXT, rules, or quit."]


def waiting(now: Snapshot) -> list[str]:
    away = [reports.seat_text(s, mine=False) for s in now.seats if s.name in now.waiting_for]
    line = f"Waiting for {listing(away or now.waiting_for)}."
    if now.seat is not None:
        line += f" To go on with a bot in their seat, type: retire {now.waiting_for[0]}"
    return [line]


def standing(now: Snapshot) -> list[str]:
    """How things stand for someone who has nothing to decide."""
    if now.stage is Stage.LOBBY:
        return lobby(now)
    if now.stage is Stage.OVER:
        return [f"Type {'rematch, ' * (now.seat is not None)}score, routes, or quit."]
    if now.waiting_for:
        return waiting(now)
    if now.progress:
        return [f"{now.progress.text.rstrip('.')}: {now.progress.fraction:.0%}."]
    if now.view is None:
        return ["Connecting."]
    state = now.view.state
    names = [name for seat, name in enumerate(now.names) if state.decides(seat)]
    return [f"Waiting for {listing(names) or 'the score'}."]


def decision(view: View) -> list[str]:
    """What a player needs to hear before deciding."""
    state = view.state
    assert view.seat is not None
    if state.phase is Phase.SECOND_CARD:
        return reports.row(view)
    if state.phase is Phase.TUNNEL and state.tunnel:
        tunnel = state.tunnel
        kinds = WILD if tunnel.colour == WILD else f"{tunnel.colour} or {WILD}"
        return [
            f"The tunnel costs {counted(tunnel.extra, 'more card')}: {kinds}.",
            *reports.hand(view),
        ]
    if state.phase is Phase.TURN:
        opening = "Your last turn." if state.turns_left else "Your turn."
        return [f"{opening} {reports.hand(view)[0]}", *reports.row(view), _turn_advice(view)]
    least = state.must_keep(view.seat)
    example = " ".join(str(number + 1) for number in range(max(least, 1)))
    return [
        f"Keep at least {least} of these tickets. Each you fail costs its points.",
        *numbered([reports.ticket_line(view, ticket) for ticket in view.offer]),
        f"Type their numbers, such as {example}, or all. To hear their ways first: tickets.",
    ]


def _turn_advice(view: View) -> str:
    kinds = set(map(type, view.legal))
    if Pass in kinds:
        return "You can do nothing else, so type pass."
    offers = {
        "draw COLOUR": any(view.state.row),
        "draw deck": view.state.can_draw_blind,
        "claim CITY CITY": Claim in kinds,
        "draw tickets": Tickets in kinds,
        "station CITY": Station in kinds,
    }
    advice = f"Type {', '.join(words for words, possible in offers.items() if possible)}"
    if Claim in kinds and not view.routes_of(view.seat):
        advice = advice.replace("CITY CITY", f"CITY CITY (such as {moves.claim_example(view)})")
    return f"{advice}; or look first: {'afford, ' * (Claim in kinds)}tickets, help."


def _ticket_news(before: View, now: View) -> list[str]:
    if _built(before) == _built(now):
        return []
    return [
        f"Your ticket {reports.ticket_line(now, ticket)}"
        for ticket in before.tickets
        if (status := progress_of(now, ticket).text).startswith(("done", "blocked"))
        and status != progress_of(before, ticket).text
    ]


def _built(view: View) -> object:
    return view.state.owners, [player.stations for player in view.state.players]


def _title(now: Snapshot) -> str:
    assert now.board
    return f"{now.board.title}, {now.board.edition}" if now.board.edition else now.board.title


def _seats(now: Snapshot) -> str:
    # Links come and go while a table gathers; `players` tells of them later.
    seats = (replace(seat, link=Reach.HERE) for seat in now.seats)
    return listing([reports.seat_text(seat, mine=n == now.seat) for n, seat in enumerate(seats)])
