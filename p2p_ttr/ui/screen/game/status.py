"""Words for the bottom line: whose turn it is, and which keys work."""

from itertools import takewhile

from engine import Pass, View
from engine.phrases import listing
from engine.state import Phase
from p2p_ttr.client.news import Tone
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.ui.screen.feed import last_word, ticker
from p2p_ttr.ui.screen.game import viewer
from p2p_ttr.ui.screen.game.cards import ROW_KEYS
from p2p_ttr.ui.screen.game.scene import Scene
from p2p_ttr.ui.screen.kit.lines import Line, Span, centre, cut, width_of
from p2p_ttr.ui.screen.kit.widgets import Key

_HELP, _CHAT, _QUIT = Key("?", "help"), Key("/", "chat"), Key("q", "quit")
_LOOK = [Key("tab", "ways"), Key("o", "owners"), Key("l", "log")]
_LEAST_CHAT = 24
_OWED = {
    Phase.FIRST_TICKETS: "Choose tickets",
    Phase.KEEP_TICKETS: "Choose tickets",
    Phase.SECOND_CARD: "Second card",
    Phase.TUNNEL: "Your tunnel",
}


def headline(scene: Scene, asked: bool) -> str:
    state = scene.state
    if state.phase is Phase.OVER:
        return "Game over" if scene.result else "Scoring"
    if asked:
        return _OWED.get(state.phase, "Your last turn" if scene.last_round else "Your turn")
    if state.phase is Phase.FIRST_TICKETS:
        others = (seat for seat in range(len(scene.seats)) if seat != scene.view.seat)
        deciding = [scene.names[seat] for seat in others if state.decides(seat)]
        return f"Waiting for {cut(deciding[0], 14) if len(deciding) == 1 else 'the others'}"
    if state.turn == scene.view.seat:
        return "One moment"
    return f"{cut(scene.names[state.turn], 14)}'s turn"


def chip(scene: Scene, asked: bool) -> Line:
    theme, text = scene.theme, headline(scene, asked)
    if asked:
        style = f"{theme.card('red' if scene.last_round else 'green')} bold"
        return [Span(f" {text.upper()} ", style), Span(" ")]
    watching = "Watching: " if scene.view.seat is None else ""
    return [Span(f" {watching}{text} ", theme.style("plate")), Span(" ")]


def last_round_banner(scene: Scene, width: int, *, hides_log: bool) -> Line:
    """Where it takes the log's only row, it makes room for what has happened since."""
    turns, seats = scene.state.turns_left, len(scene.seats)
    if not scene.last_round or turns is None:
        return []
    loud = f"{scene.theme.card('red')} bold"
    news = list(takewhile(lambda item: item.tone is not Tone.ALERT, reversed(scene.feed)))
    if hides_log and news:
        lead = [Span(" LAST ROUND! ", loud), Span(" ")]
        return [*lead, *ticker(news[::-1], scene.view.seat, width - width_of(lead), scene.theme)]
    names = [scene.names[(scene.state.turn + step) % seats] for step in range(turns)]
    text = f"LAST ROUND! Still to play: {listing(names)}"
    return [Span(centre(text, width), loud)]


def closing_banner(scene: Scene, rematch: tuple[str, ...], width: int) -> Line:
    """The score has taken the log's place, so chat shows here."""
    asked = f"Rematch asked by {listing(rematch)}. " if rematch else ""
    line = [Span(cut(asked, width - _LEAST_CHAT), scene.theme.style("accent"))] if asked else []
    return [*line, *last_word(scene.feed, width - width_of(line), scene.theme)]


def why_not_now(scene: Scene) -> str:
    if scene.view.seat is None:
        return "You are watching, so you can't move."
    if scene.state.phase is Phase.OVER:
        return "The game is over."
    if scene.state.decides(scene.view.seat):
        return "Wait a moment: a move is still on its way."
    return "It is not your turn."


def keys_now(snapshot: Snapshot, asked: bool) -> list[Key]:
    view = snapshot.view
    assert view is not None
    chat = [] if snapshot.solo else [_CHAT]
    if snapshot.stage is Stage.OVER:
        rematch = [] if view.seat is None else [Key("r", "rematch")]
        return [Key("enter", "full score"), *rematch, *chat, Key("o", "all colours"), _HELP, _QUIT]
    if view.seat is None:
        return [*_LOOK[1:], Key("p", "players"), *chat, _QUIT, _HELP]
    if not asked:
        return [Key("c", "plan"), *_LOOK, *chat, _QUIT, _HELP]
    if view.state.phase is Phase.TURN and view.legal == [Pass()]:
        return [Key("enter", "pass, as there is nothing else to do"), _HELP]
    keys = [Key("", "take", _row_label(view)), Key("d", "deck")]
    if view.state.phase is Phase.TURN:
        keys += [Key("c", "claim"), Key("t", "tickets")]
        keys += [Key("s", "station")] if view.board.rules.stations else []
    keys += [Key("h", "hint")] if snapshot.solo else []
    return [*keys, *chat, *_LOOK, _QUIT, _HELP]


def all_keys(snapshot: Snapshot) -> list[Key]:
    view = snapshot.view
    assert view is not None
    moves = [
        Key("", "take a face-up card", _row_label(view)),
        Key("d", "take a card from the deck"),
        Key("c", "claim a route"),
        Key("t", "draw tickets"),
        *([Key("s", "build a station")] if view.board.rules.stations else []),
        *([Key("h", "hint from a strong bot")] if snapshot.solo else []),
        Key("escape", "back out of a choice"),
    ]
    table = [] if snapshot.solo else [_CHAT, Key("v", "go on without who is away")]
    return [*([] if view.seat is None else moves), *viewer.KEYS, *table, _QUIT]


def _row_label(view: View) -> str:
    return f"1-{ROW_KEYS[: len(view.state.row)][-1:]}"
