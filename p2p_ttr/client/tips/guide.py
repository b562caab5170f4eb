"""Chooses one tip for each decision, and remembers what has been explained."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from engine import Claim
from engine.phrases import phrase
from p2p_ttr.client.advice import Advice, advice_for
from p2p_ttr.client.prompt import prompt_of
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.tips.lesson import Step, is_lesson, next_step, topics_of
from p2p_ttr.client.tips.occasions import Spot, occasions
from p2p_ttr.client.tips.topics import BASICS, TITLES, Topic, explanation

_OF_A_MOVE = Topic.CLAIMING, Topic.MORE_TICKETS  # the lesson tells them when it suggests that move


@dataclass(frozen=True, slots=True)
class Tip:
    topic: Topic | None  # none if the lesson has only a step to suggest
    title: str
    text: str = ""
    spot: Spot = field(default_factory=Spot)
    step: Step | None = None  # only in the lesson: elsewhere a tip gives no advice
    leads_on: bool = False  # another tip comes when this one has been read


@dataclass
class TipSettings:
    """One person's. `save` is called with a setting's key and its new value."""

    on: bool | None = None  # None until they have chosen
    seen: set[str] = field(default_factory=set)
    save: Callable[[str, str], object] = lambda _key, _value: None

    @property
    def text(self) -> str:
        if self.on:
            return phrase("Tips are on. Each comes once, when it first matters.")
        return phrase("Tips are off.")

    def restore(self, kept: Callable[[str], str]) -> None:
        self.on = {"on": True, "off": False}.get(kept("tips").strip().casefold())
        self.seen = set(kept("tips_seen").split())

    def turn(self, on: bool) -> None:
        """Turning them on starts afresh: the laptop may have been lent to a beginner."""
        if on and not self.on and self.seen:
            self.seen.clear()
            self.save("tips_seen", "")
        self.on = on
        self.save("tips", "on" if on else "off")

    def note(self, topics: Iterable[Topic]) -> None:
        self.seen.update(topics)
        self.save("tips_seen", " ".join(sorted(self.seen)))


class Guide:
    """For one front end. A tip counts as seen once `tip` has given it, so ask only to show it."""

    def __init__(self, settings: TipSettings) -> None:
        self.settings = settings
        self._game: str | None = None
        self._taught: set[str] = set()  # in this lesson, which repeats what was seen elsewhere
        self._moment: object = None
        self._tip: Tip | None = None

    def tip(self, now: Snapshot) -> Tip | None:
        """The same one until the decision is made. The lesson has one throughout."""
        lesson = is_lesson(now)
        if not (lesson or self.settings.on):
            self._moment = None
            return None
        if now.view is None or now.seat is None:
            return None
        if now.game != self._game:
            self._game, self._taught, self._moment, self._tip = now.game, set(), None, None
        if now.asked is None and not now.result:
            waiting = self._tip or Tip(None, phrase("First game"))
            return replace(waiting, spot=Spot(), step=None, leads_on=False) if lesson else None
        if (moment := (now.seat, now.asked)) != self._moment:
            self._moment, self._tip = moment, self._choose(now)
        return self._tip

    def dismiss(self, now: Snapshot) -> None:
        """The reader is done with the tip. The lesson keeps those that lead nowhere."""
        if (tip := self.tip(now)) and tip.leads_on:
            self._tip = self._choose(now)
        elif not is_lesson(now):
            self._tip = None

    def _choose(self, now: Snapshot) -> Tip | None:
        assert now.view is not None
        lesson, advice, prompt = is_lesson(now), advice_for(now.view), prompt_of(now)
        seen = self._taught if lesson else self.settings.seen
        due = occasions(advice, prompt)
        if now.result:
            closing = (Topic.SCORE, *BASICS, Topic.FRIENDS) if lesson else (Topic.SCORE,)
            due = dict.fromkeys(closing, Spot())
        step = next_step(advice, prompt) if lesson and prompt.is_mine else None
        topics = [topic for topic in due if topic not in seen]
        if not now.result:
            topics = _for_one_decision(topics, step, advice)
        if not topics:
            return Tip(None, phrase("First game"), "", _spot(step), step) if step else None
        topic, leads_on = topics[0], len(topics) > 1
        self._note(topic, lesson)
        step = None if leads_on else step
        spot = due[topic]
        if step and (spot == Spot() or isinstance(step.move, Claim)):
            spot = Spot(spot.routes | _spot(step).routes, spot.cities)
        return Tip(topic, TITLES[topic], explanation(topic, now.view.board), spot, step, leads_on)

    def _note(self, topic: Topic, lesson: bool) -> None:
        if not lesson:
            self.settings.note([topic])
            return
        self._taught.add(topic)
        if topic is Topic.FRIENDS:  # from here on, tips tell only what a board adds
            if self.settings.on is None:
                self.settings.turn(True)
            self.settings.note([*BASICS, Topic.LAST_ROUND])


def _for_one_decision(due: list[Topic], step: Step | None, advice: Advice) -> list[Topic]:
    """All that can't wait for the next, or else just one."""
    pressing = [Topic.GOAL, Topic.COUNTRIES, Topic.TICKETS]
    if step:
        pressing += [Topic.TURN, Topic.BLOCKED, Topic.LAST_ROUND, *topics_of(step, advice)]
        due = [topic for topic in due if topic in pressing or topic not in _OF_A_MOVE]
    return [topic for topic in pressing if topic in due] or due[:1]


def _spot(step: Step) -> Spot:
    return Spot(frozenset({step.route.id} if step.route else ()))
