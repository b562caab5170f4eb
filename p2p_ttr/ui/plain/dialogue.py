"""Answers one typed line at a time, and remembers the question that is open."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches

from engine import IllegalAction, Pass, Tunnel, View
from engine.events import Moved
from engine.phrases import sentences
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.commands import HandOver, MakeMove, Refused, checked, deciding_view
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.prompt import Task, prompt_of
from p2p_ttr.client.questions import hand_over_question
from p2p_ttr.client.snapshot import Snapshot, Stage
from p2p_ttr.client.tips import Guide, TipSettings
from p2p_ttr.session import Subscription
from p2p_ttr.ui.plain import announcements, moves
from p2p_ttr.ui.plain.commands import LOOKS, ORDERS, own_view
from p2p_ttr.ui.plain.questions import FollowUp, NotUnderstood, Step, folded, not_understood
from p2p_ttr.ui.plain.seats import Curtain
from p2p_ttr.ui.plain.tips import tip_lines, turn_tips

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
    "who": "players", "chat": "say", "begin": "start", "browser": "web", "color": "colour",
}  # fmt: skip
_WORDS = (
    *_MOVES,
    *LOOKS,
    *ORDERS,
    "show",
    "hide",
    "handover",
    "web",
    "tips",
    "review",
    "cancel",
    "quit",
)


class Dialogue:
    def __init__(self, session: Subscription, tips: TipSettings | None = None) -> None:
        self.quitting = False
        self.wants_page = False
        self.order = ""  # the last one given to the session
        self._session = session
        self._curtain = Curtain(session)
        self._question: FollowUp | None = None
        self._second_card = ""  # named together with the first
        self._drew_after = -1  # the number of the last news before that
        self._handing_over = False
        self._guide = Guide(tips or TipSettings())

    def is_deciding(self, now: Snapshot) -> bool:
        """Is the decision in this snapshot still open? Another front end may have made it."""
        return now.asked is not None and now.asked == self._session.snapshot.asked

    def prompt(self, changes: Changes) -> list[str]:
        """What to say if a new decision has come."""
        if changes.seat_changed:
            self._question, self._second_card = None, ""
        return [*self._curtain.tell(changes), *self._prompt(changes)]

    def _prompt(self, changes: Changes) -> list[str]:
        now = changes.now
        since = (item.event for item in now.news if item.number > self._drew_after)
        if self._second_card and sum(isinstance(event, Moved) for event in since) > 1:
            self._second_card = ""  # another front end has taken it
        if changes.entered(Stage.OVER):
            return tip_lines(self._guide, now)
        if not changes.new_decision:
            return []
        card, self._second_card = self._second_card, ""
        opening = self._open(now)
        if card and prompt_of(now).task is Task.SECOND_CARD:
            refusal = self.hear(now, f"draw {card}")
            return refusal and [*refusal, *opening]
        return [*opening, *tip_lines(self._guide, now)]

    def hear(self, now: Snapshot, line: str) -> list[str]:
        try:
            return self._hear(now, line)
        except NotUnderstood as error:
            return [not_understood(error)]
        except (IllegalAction, Refused) as error:
            return [tr("Not allowed. {reason}", reason=error)]

    def _open(self, now: Snapshot) -> list[str]:
        """Some decisions are questions from the start, and take a bare answer."""
        view, prompt = own_view(now), prompt_of(now)
        self._question = None
        if prompt.task is Task.SECOND_CARD:
            self._question = moves.which_card(view, tr("Take a second card."))
        elif prompt.task is Task.PAY_TUNNEL:
            self._question = moves.which_surcharge(view)
        elif prompt.task is Task.KEEP_TICKETS:
            self._question = FollowUp([], lambda text: moves.keep(view, text))
        lines = announcements.decision(view, prompt)
        return [*lines, *(self._question.lines if self._question else ())]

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
            return [tr("You stay at the table.")]
        if word == "handover" or folded(line) == "hand over":
            checked(HandOver(), now) if now.seat is None else own_view(now)
            self._handing_over = True
            return [shown(sentences([hand_over_question(now).about, tr("Type yes or no.")]))]
        if word == "quit":
            self.quitting = True
            return []
        if word == "tips":
            return [turn_tips(self._guide.settings, rest), *tip_lines(self._guide, now)]
        if word == "web":
            self.wants_page = True
            return []
        if (lines := self._curtain.hear(now, word, rest)) is not None:
            self.order = "show"
            return lines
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
        if self._question and now.asked is not None:
            return self._follow(now, self._question.answer(line))
        if moves.card_word(word):
            raise NotUnderstood(tr("To take that card, type: draw {word}", word=word))
        if word == "build":
            raise NotUnderstood(tr("Type claim and two cities, or station and one."))
        close = get_close_matches(word, _WORDS, n=1, cutoff=0.7)
        said = [tr("'{word}' is no command.", word=typed[:30])]
        said += [tr("Did you mean {word}?", word=guess) for guess in close]
        raise NotUnderstood(sentences([*said, tr("Type help for the list.")]))

    def _repeat(self, now: Snapshot, *, afresh: bool) -> list[str]:
        if now.asked is None:
            return announcements.standing(now)
        if self._question and prompt_of(now).task is Task.TAKE_TURN and not afresh:
            return list(self._question.lines)
        return [*self._open(now), *tip_lines(self._guide, now)]

    def _move(self, now: Snapshot, word: str, text: str) -> list[str]:
        own_view(now)
        view = deciding_view(now)
        first, _, second = text.partition(" ")
        two_cards = word == "draw" and moves.card_word(first) and moves.card_word(second)
        if two_cards and prompt_of(now).task is not Task.TAKE_TURN:
            raise NotUnderstood(tr("Name just one card now."))
        lines = self._follow(now, _MOVES[word](view, first if two_cards else text))
        self._second_card = second if two_cards else ""
        self._drew_after = now.news[-1].number if now.news else -1
        return lines

    def _follow(self, now: Snapshot, step: Step) -> list[str]:
        if isinstance(step, FollowUp):
            self._question = step
            return list(step.lines)
        self._session.send(MakeMove(step, now.asked))
        self._question = None
        return []
