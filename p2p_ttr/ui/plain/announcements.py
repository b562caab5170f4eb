"""Says what is new in each snapshot, and what can be typed now."""

from dataclasses import replace

from engine import Claim, Keep, Station, Tickets, View
from engine.board import WILD
from engine.legal import long_limit_text
from engine.phrases import alternatives, listing, phrase, sentences, series, term
from p2p_ttr.client.advice import advice_for
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.describe import board_title, ticket_text
from p2p_ttr.client.language import shown, tr, trn
from p2p_ttr.client.news import News, Tone
from p2p_ttr.client.next_game import rivals_have_left, unagreed_text
from p2p_ttr.client.prompt import Prompt, Task, away_players, prompt_of, slow_players, why_not_now
from p2p_ttr.client.questions import new_deal_text
from p2p_ttr.client.snapshot import Reach, Snapshot, Stage
from p2p_ttr.client.tally import tally_text
from p2p_ttr.ui.plain import moves, reports
from p2p_ttr.ui.plain.questions import numbered

_RECALLED = 6  # moves told again on coming back to a game
_ASK_TO_AGREE = phrase("To play by those rules, type agree. The game waits for you.")


def news(changes: Changes) -> list[str]:
    before, now, lines = changes.before, changes.now, []
    if now.invitation and now.stage is Stage.LOBBY and now.invitation != before.invitation:
        lines += invitation(now)
    if changes.entered(Stage.PLAYING) and now.board:
        title, names = board_title(now.board), _seats(now)
        if now.seat is None and not now.sharers:
            lines.append(
                tr("You are watching {title}. In turn order: {names}.", title=title, names=names)
            )
        else:
            lines.append(
                tr("You are playing {title}. In turn order: {names}.", title=title, names=names)
            )
        lines.append(tr("Type help for the commands, or rules."))
    recalled = [item for item in changes.news if item.old][-_RECALLED:]
    lines += map(news_line, recalled + [item for item in changes.news if not item.old])
    if now.stage is Stage.LOBBY:
        known = lobby(before)
        if now.lobby and before.lobby and now.lobby.to_agree != before.lobby.to_agree:
            known = [line for line in known if line != shown(_ASK_TO_AGREE)]
        lines += [line for line in lobby(now) if line not in known]
        if before.lobby and before.differences and not now.differences:
            lines.append(tr("All is as in the box."))
        if before.lobby and now.name == before.name:
            lines += _new_colour(before, now)
    if now.progress and (not before.progress or before.progress.text != now.progress.text):
        lines.append(tr("{text}.", text=now.progress.text))
    left_behind = now.hold_up.left_behind_by and not before.hold_up.left_behind_by
    if left_behind or (now.waiting_for and now.waiting_for != before.waiting_for):
        lines += waiting(now)
    if now.stage is Stage.PLAYING:
        lines += [
            tr("Your ticket {ticket}: {status}.", ticket=ticket_text(each.ticket), status=each.text)
            for each in changes.settled_tickets
        ]
    if now.stage is Stage.OVER and now.result:
        lines += reports.result_lines(now.result, now.names) if changes.entered(Stage.OVER) else []
        if changes.entered(Stage.OVER) and now.tally.games > 1:
            lines.append(tally_text(now.tally))
        lines += [tr("{name} wants a rematch.", name=name) for name in changes.rematch_askers]
    return lines


def news_line(item: News) -> str:
    if item.tone is Tone.CHAT:
        return tr("{name} says: {text}", name=item.name, text=item.text)
    return item.text


def invitation(now: Snapshot) -> list[str]:
    if not now.invitation:
        return []
    first, *others = now.invitation.addresses or (tr("ADDRESS"),)
    command, more = f"{now.join_command} {first}", series(others)
    lines = [
        tr("Table code: {code}", code=now.invitation.code),
        tr("Friends type: {command}", command=command),
    ]
    return lines + [tr("Other addresses of this laptop: {more}", more=more)] * bool(others)


def lobby(now: Snapshot) -> list[str]:
    if not now.lobby or not now.board:
        return []
    name, count, most = now.lobby.first, len(now.seats), now.board.rules.max_players
    title = tr("Lobby for {title}.", title=board_title(now.board))
    seats = tr(
        "Players, {count} of at most {most}: {names}.", count=count, most=most, names=_seats(now)
    )
    first = tr("{name} moves first.", name=name) if name else tr("The first move goes by lot.")
    lines = [sentences([title, seats, first])]
    if count := now.lobby.starts_at or 0:
        lines.append(tr("The game begins when there are {count} players.", count=count))
    if now.differences:
        lines.append(tr("Not as in the box: {changes}.", changes=series(now.differences)))
    if now.lobby.unagreed:
        lines.append(shown(unagreed_text(now.lobby)))
    if now.lobby.to_agree is not None:
        return [*lines, shown(_ASK_TO_AGREE)]
    if now.lobby.hosting:
        return [*lines, tr("Type start, bot, unbot, map NAME, first NAME, say TEXT, or help.")]
    return [
        *lines,
        tr("Waiting for {host} to start. Type say TEXT, rules, or quit.", host=now.lobby.host),
    ]


def _new_colour(before: Snapshot, now: Snapshot) -> list[str]:
    if before.seat is None or now.seat is None:
        return []
    was, colour = before.seats[before.seat].colour, now.seats[now.seat].colour
    if colour is None or colour == was:
        return []
    return [tr("Your trains are {colour}.", colour=term("colour", colour))]


def waiting(now: Snapshot) -> list[str]:
    if names := listing(now.hold_up.left_behind_by):
        name = now.hold_up.left_behind_by[0]
        return [
            tr(
                "Type watch to follow {names}, or retire {name} to play on apart.",
                names=names,
                name=name,
            )
        ]
    away = [reports.seat_text(s, mine=False) for s in now.seats if s.name in now.waiting_for]
    who = tr("Waiting for {names}.", names=listing(away or now.waiting_for))
    if not now.takes_part or now.hold_up.ending_with:
        return [who]
    if gone := away_players(now):
        vote = tr("To go on with a bot in their seat, type: retire {name}", name=gone[0].name)
        if gone[0] in now.unseated:
            vote = tr("To go on without that laptop, type: retire {name}", name=gone[0].name)
        return [sentences([who, vote]), shown(new_deal_text(now))]
    if slow := slow_players(now):
        ask = tr("To ask them to get on, type: retire {name}", name=slow[0].name)
        return [sentences([who, ask])]
    return [who]


def standing(now: Snapshot) -> list[str]:
    """How things stand for someone who has nothing to decide."""
    if now.stage is Stage.LOBBY:
        return lobby(now)
    if now.stage is Stage.OVER and (not now.takes_part or rivals_have_left(now)):
        return [tr("Type review, score, routes, or quit.")]
    if now.stage is Stage.OVER:
        return [tr("Type rematch, review, score, routes, or quit.")]
    if now.waiting_for or now.hold_up.left_behind_by:
        return waiting(now)
    if now.progress:
        return [
            tr("{work}: {share}.", work=now.progress.text, share=f"{now.progress.fraction:.0%}")
        ]
    prompt = prompt_of(now)
    if names := listing(prompt.deciders):
        return [tr("Waiting for {names}.", names=names)]
    if prompt.task is Task.WAIT_FOR_CARDS:
        return [why_not_now(now)]
    return [
        tr("Connecting.") if prompt.task is Task.WAIT_FOR_GAME else tr("Waiting for the score.")
    ]


def decision(view: View, prompt: Prompt) -> list[str]:
    """What a player needs to hear before deciding."""
    if prompt.task is Task.SECOND_CARD:
        return reports.row(view)
    if prompt.task is Task.PAY_TUNNEL and (tunnel := view.state.tunnel):
        kinds = alternatives(term("colour", kind) for kind in dict.fromkeys([tunnel.colour, WILD]))
        cost = trn(
            "The tunnel costs {count} more card: {kinds}.",
            "The tunnel costs {count} more cards: {kinds}.",
            tunnel.extra,
            kinds=kinds,
        )
        return [cost, *reports.hand(view)]
    if prompt.task is not Task.KEEP_TICKETS:
        opening = tr("Your last turn.") if prompt.still_to_play else tr("Your turn.")
        return [
            sentences([opening, *reports.hand(view)]),
            *reports.row(view),
            _turn_advice(view, prompt),
        ]
    count = prompt.least_kept
    fewest = next(move for move in view.legal if isinstance(move, Keep))
    example = " ".join(str(place + 1) for place in fewest.places)
    limit = long_limit_text(view.state)
    if limit:
        advice = tr(
            "Type their numbers, such as {example}. To hear their ways first: tickets.",
            example=example,
        )
    else:
        advice = tr(
            "Type their numbers, such as {example}, or all. To hear their ways first: tickets.",
            example=example,
        )
    keep = tr(
        "Keep at least {count} of these tickets. Each you fail costs its points.", count=count
    )
    return [
        shown(sentences([keep, limit])),
        *numbered([reports.ticket_line(each) for each in advice_for(view).offered]),
        advice,
    ]


def _turn_advice(view: View, prompt: Prompt) -> str:
    if prompt.task is Task.PASS:
        return tr("You can do nothing else, so type pass.")
    claim = tr("claim CITY CITY")
    if not view.routes_of(view.seat):
        claim = tr("claim CITY CITY (such as {command})", command=moves.claim_example(view))
    offers = {
        tr("draw COLOUR"): any(view.state.row),
        "draw deck": view.state.can_draw_blind,
        claim: Claim in prompt.moves,
        "draw tickets": Tickets in prompt.moves,
        tr("station CITY"): Station in prompt.moves,
    }
    commands = series(words for words, possible in offers.items() if possible)
    looks = series(["afford"] * (Claim in prompt.moves) + ["tickets", "help"])
    return tr("Type {commands}; or look first: {looks}.", commands=commands, looks=looks)


def _seats(now: Snapshot) -> str:
    # Links come and go while a table gathers; `players` tells of them later.
    seats = (replace(seat, link=Reach.HERE) for seat in now.seats)
    return listing([reports.seat_text(seat, mine=n == now.seat) for n, seat in enumerate(seats)])
