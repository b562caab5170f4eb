"""Words for the bottom line: whose turn it is, and which keys work."""

from engine import View
from engine.phrases import listing, phrase, sentences
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.next_game import rematch_text, rivals_have_left
from p2p_ttr.client.prompt import Prompt, Task, headline
from p2p_ttr.client.recent import last_word, since_alert
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.client.tally import tally_brief
from p2p_ttr.ui.screen.game import viewer
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.model import GameModel
from p2p_ttr.ui.screen.game.tip_panel import TIPS_KEY
from p2p_ttr.ui.screen.kit.lines import Line, Span, centre, cut, width_of
from p2p_ttr.ui.screen.kit.widgets import BROWSER, CHAT, HELP, QUIT, Key
from p2p_ttr.ui.screen.log_panel import log_lines, ticker
from p2p_ttr.ui.screen.review import REVIEW
from p2p_ttr.ui.screen.seat_dialogs import NUDGE, SEATS, clock_chip, seat_keys
from p2p_ttr.ui.theme import Theme

REMATCH = Key("r", phrase("rematch"))
_LOOK = [Key("tab", phrase("ways")), Key("o", phrase("owners")), Key("l", phrase("log"))]
_LEAST_CHAT = 24
_WHO_PLAYS = phrase("let a bot play for a while, or seat a latecomer")


def short_headline(now: Snapshot, prompt: Prompt) -> str:
    return headline(now, prompt, lambda name: cut(name, 14))


def chip(now: Snapshot, prompt: Prompt, theme: Theme) -> Line:
    text = short_headline(now, prompt)
    if prompt.is_mine:
        style = f"{theme.card('red' if prompt.still_to_play else 'green')} bold"
        return [Span(f" {shown(text).upper()} ", style), Span(" "), *clock_chip(now, theme)]
    if not now.takes_part:
        text = phrase("Watching: {status}", status=text)
    return [Span(f" {shown(text)} ", theme.style("plate")), Span(" "), *clock_chip(now, theme)]


def last_round_banner(model: GameModel, prompt: Prompt, width: int, *, hides_log: bool) -> Line:
    """Where it takes the log's only row, it makes room for what has happened since."""
    loud = f"{model.theme.card('red')} bold"
    if hides_log and (news := since_alert(model.news)):
        lead = [Span(f" {tr('LAST ROUND!')} ", loud), Span(" ")]
        return [*lead, *ticker(news, model.view.seat, width - width_of(lead), model.theme)]
    text = tr("LAST ROUND! Still to play: {names}", names=listing(prompt.still_to_play))
    return [Span(centre(text, width), loud)]


def closing_banner(now: Snapshot, width: int, theme: Theme) -> Line:
    """The score has taken the log's place, so chat shows here."""
    asked = shown(sentences([rematch_text(now), tally_brief(now.tally)]))
    line = [Span(cut(f"{asked} ", width - _LEAST_CHAT), theme.style("accent"))] if asked else []
    said = last_word(now.news)
    return line + (log_lines([said], width - width_of(line), 1, theme)[0] if said else [])


def keys_now(snapshot: Snapshot, prompt: Prompt) -> list[Key]:
    view = snapshot.view
    assert view is not None
    chat = [CHAT] if snapshot.has_company else []
    if snapshot.stage is Stage.OVER:
        rematch = [] if rivals_have_left(snapshot) else [REMATCH]
        again = [*rematch, Key("c", phrase("change map"))] if snapshot.takes_part else []
        return [
            REVIEW,
            Key("enter", phrase("full score")),
            *again,
            *chat,
            Key("o", phrase("all colours")),
            HELP,
            QUIT,
        ]
    if view.seat is None:
        return [*seat_keys(snapshot), *_LOOK[1:], Key("p", phrase("players")), *chat, QUIT, HELP]
    if not prompt.is_mine:
        return [Key("c", phrase("plan")), *seat_keys(snapshot), *_LOOK, *chat, QUIT, BROWSER, HELP]
    if prompt.task is Task.PASS:
        return [Key("enter", phrase("pass, as there is nothing else to do")), HELP]
    keys = [Key("", phrase("take"), _row_label(view)), Key("d", phrase("deck"))]
    if prompt.task is Task.TAKE_TURN:
        keys += [Key("c", phrase("claim")), Key("t", phrase("tickets"))]
        keys += [Key("s", phrase("station"))] if view.board.rules.stations else []
    keys += [Key("h", phrase("hint"))] if snapshot.hints else []
    return [
        *keys,
        *chat,
        *_LOOK,
        *seat_keys(snapshot),
        Key(TIPS_KEY, phrase("tips")),
        QUIT,
        BROWSER,
        HELP,
    ]


def all_keys(snapshot: Snapshot) -> list[Key]:
    view = snapshot.view
    assert view is not None
    moves = [
        Key("", phrase("take a face-up card"), _row_label(view)),
        Key("d", phrase("take a card from the deck")),
        Key("c", phrase("claim a route")),
        Key("t", phrase("draw tickets")),
        *([Key("s", phrase("build a station"))] if view.board.rules.stations else []),
        *([Key("h", phrase("hint from a strong bot"))] if snapshot.hints else []),
        Key(TIPS_KEY, phrase("first-time tips, on or off")),
        Key("escape", phrase("back out of a choice")),
    ]
    table = [CHAT, Key("v", phrase("go on without who is away"))] if snapshot.has_company else []
    return [
        *([] if view.seat is None else moves),
        *[REVIEW._replace(meaning=phrase("review: what decided the game"))] * bool(snapshot.result),
        *viewer.KEYS,
        *table,
        *([NUDGE] if snapshot.has_company else []),
        *([SEATS._replace(meaning=_WHO_PLAYS)] if snapshot.takes_part else []),
        Key("w", phrase("show this seat in the browser")),
        Key("i", phrase("invite phones")),
        QUIT,
    ]


def _row_label(view: View) -> str:
    return f"1-{ROW_KEYS[: len(view.state.row)][-1:]}"
