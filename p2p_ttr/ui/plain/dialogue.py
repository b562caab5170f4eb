"""Answers one typed line at a time, and remembers the question that is open."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches

from engine import IllegalAction, Pass, Tunnel, View
from engine.state import Phase
from p2p_ttr.client.commands import HandOver, MakeMove, Refused
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.session import Subscription
from p2p_ttr.ui.plain import moves, narrator
from p2p_ttr.ui.plain.commands import LOOKS, ORDERS, own_view
from p2p_ttr.ui.plain.questions import NotUnderstood, Question, Step, folded

_MOVES: Mapping[str, Callable[[View, str], Step]] = {
    "draw": moves.draw,
    "claim": moves.claim,
    "keep": moves.keep,
    "station": moves.station,
    "pay": moves.surcharge,
    "decline": lambda *_: Tunnel(),
    "pass": lambda *_: Pass(),
}
_ALIASES = {
    "?": "help", "h": "help", "q": "quit", "exit": "quit", "no": "cancel", "n": "cancel",
    "d": "draw", "take": "draw", "c": "claim", "k": "keep",
    "t": "tickets", "a": "afford", "r": "routes", "route": "routes", "row": "cards",
    "who": "players", "chat": "say", "begin": "start",
}  # fmt: skip
_WORDS = (*_MOVES, *LOOKS, *ORDERS, "handover", "cancel", "quit")


class Dialogue:
    def __init__(self, session: Subscription) -> None:
        self.quitting = False
        self.order = ""  # the last one given to the session
        self._session = session
        self._question: Question | None = None
        self._asked: int | None = None
        self._answered: int | None = None
        self._second_card = ""
        self._handing_over = False

    def is_deciding(self, now: Snapshot) -> bool:
        return now.asked is not None and now.asked != self._answered

    def prompt(self, now: Snapshot) -> list[str]:
        """What to say if this snapshot brings a new decision."""
        if now.asked is None:
            self._question = self._asked = self._answered = None
        if now.asked == self._asked or now.view is None:
            return []
        self._asked = now.asked
        card, self._second_card = self._second_card, ""
        opening = self._open(now.view)
        if card and now.view.state.phase is Phase.SECOND_CARD:
            refusal = self.hear(now, f"draw {card}")
            return refusal and [*refusal, *opening]
        return opening

    def hear(self, now: Snapshot, line: str) -> list[str]:
        try:
            return self._hear(now, line)
        except NotUnderstood as error:
            return [f"Not understood. {error}"]
        except (IllegalAction, Refused) as error:
            return [f"Not allowed. {error}"]

    def _open(self, view: View) -> list[str]:
        """Some decisions are questions from the start, and take a bare answer."""
        self._question = None
        if view.state.phase is Phase.SECOND_CARD:
            self._question = moves.which_card(view, "Take a second card.")
        elif view.state.phase is Phase.TUNNEL:
            question = moves.surcharge(view)
            self._question = question if isinstance(question, Question) else None
        elif view.offer:
            self._question = Question([], lambda text: moves.keep(view, text))
        return [*narrator.decision(view), *(self._question.lines if self._question else ())]

    def _hear(self, now: Snapshot, line: str) -> list[str]:
        typed, _, rest = line.partition(" ")
        word = folded(typed).removeprefix("/")
        word = _ALIASES.get(word, word)
        confirming, self._handing_over = self._handing_over, False
        self.order = ""
        if confirming and word in ("y", "yes"):
            self._session.send(HandOver())
            self.order = "handover"
            return []
        if confirming and word == "cancel":
            return ["You keep your seat."]
        if word == "handover" or folded(line) == "hand over":
            own_view(now)
            self._handing_over = True
            return ["A bot would play your seat, and you could not come back. Type yes or no."]
        if word == "quit":
            self.quitting = True
            return []
        if word in ("", "cancel"):
            return self._repeat(now, afresh=bool(word))
        if word in LOOKS:
            return LOOKS[word](now, rest)
        if word in ORDERS:
            lines = ORDERS[word](self._session, now, rest)
            self.order = "" if lines else word
            return lines
        if word in _MOVES:
            return self._move(now, word, rest)
        if self._question and self.is_deciding(now):
            return self._follow(now, self._question.answer(line))
        if moves.card_word(word):
            raise NotUnderstood(f"To take that card, type: draw {word}")
        if word == "build":
            raise NotUnderstood("Type claim and two cities, or station and one.")
        close = get_close_matches(word, _WORDS, n=1, cutoff=0.7)
        guess = f" Did you mean {close[0]}?" if close else ""
        raise NotUnderstood(f"'{typed[:30]}' is no command.{guess} Type help for the list.")

    def _repeat(self, now: Snapshot, *, afresh: bool) -> list[str]:
        if not now.view or not self.is_deciding(now):
            return narrator.standing(now)
        if self._question and now.view.state.phase is Phase.TURN and not afresh:
            return list(self._question.lines)
        return self._open(now.view)

    def _move(self, now: Snapshot, word: str, text: str) -> list[str]:
        view = own_view(now)
        if not self.is_deciding(now):
            over = now.stage is Stage.OVER
            raise IllegalAction("The game is over." if over else "It is not your turn.")
        first, _, second = text.partition(" ")
        two_cards = word == "draw" and moves.card_word(first) and moves.card_word(second)
        if two_cards and view.state.phase is not Phase.TURN:
            raise NotUnderstood("Name just one card now.")
        lines = self._follow(now, _MOVES[word](view, first if two_cards else text))
        self._second_card = second if two_cards else ""
        return lines

    def _follow(self, now: Snapshot, step: Step) -> list[str]:
        if isinstance(step, Question):
            self._question = step
            return list(step.lines)
        self._session.send(MakeMove(step))
        self._question, self._answered = None, now.asked
        return []
