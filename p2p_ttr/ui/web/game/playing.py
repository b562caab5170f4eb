"""The screen on which a game is played or watched. It keeps every choice that is half made."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from engine import Action, Claim, Draw, IllegalAction, Keep, Pass, Station, Tunnel, View
from engine.actions import Cards
from engine.legal import check_moment
from engine.payments import added, surcharge_price
from engine.phrases import phrase, reason
from p2p_ttr.client.advice import RouteOffer, StationOffer
from p2p_ttr.client.building import Claiming, Payment, StationBuilding
from p2p_ttr.client.changes import Changes, shows_outcome
from p2p_ttr.client.commands import AskRematch, MakeMove
from p2p_ttr.client.describe import ticket_text
from p2p_ttr.client.early_card import EarlyCard
from p2p_ttr.client.guidance import all_ticked
from p2p_ttr.client.hints import check_hint, hint
from p2p_ttr.client.language import tr
from p2p_ttr.client.prompt import Task, headline, why_not_now
from p2p_ttr.client.questions import Question, tickets_question
from p2p_ttr.client.seat_menu import seat_prompt
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.client.tips import Guide, is_lesson
from p2p_ttr.ui.web.game.board_parts import Marks
from p2p_ttr.ui.web.game.model import TableModel, payment_code
from p2p_ttr.ui.web.game.table import TableScreen
from p2p_ttr.ui.web.game.tip_panel import tip_html
from p2p_ttr.ui.web.requests import BadRequest, PageRequest
from p2p_ttr.ui.web.screen import Parts, Window
from p2p_ttr.ui.web.seat_controls import SeatControls
from p2p_ttr.ui.web.table_controls import TableControls

_NOT_ASKED = -1  # what a page that showed no decision is taken to answer
_OUTCOME_SECONDS = 0.15


@dataclass
class _PendingChoice:
    """What belongs to one decision, and goes when anyone has answered it."""

    asked: int | None = None
    ticked: set[int] = field(default_factory=set)  # places in the offer
    surcharge: Payment = field(default_factory=Payment)
    hint: str = ""
    hinted: Action | None = None


class GameScreen(TableScreen, SeatControls, TableControls):
    """For one game, from the first snapshot that has a view."""

    def __init__(self, window: Window) -> None:
        now = window.snapshot
        assert now.view is not None
        super().__init__(window, now.view.board)
        self.game = now.game
        self._model = TableModel(now, now.view)
        self._choice: Claiming | StationBuilding | Question | None = None  # one that I opened
        self._opened = 0  # counts them, so that the page gives each the focus once
        self._latest = _PendingChoice()
        self._early = EarlyCard()
        self._guide = Guide(window.preferences.tips)
        self._city = ""  # the one whose routes are listed
        self._calls = 0  # the page chimes when this rises
        self._praised = False  # the notice is of a ticket, and is no refusal
        self._shown: tuple[str, Parts] = "", {}
        self._moved_on: View | None = None  # while what was shown before my move stays

    @property
    def model(self) -> TableModel:
        now = self.window.snapshot
        if self._model.now is not now and now.view is not None:
            self._model = TableModel(now, now.view)
        return self._model

    @property
    def title(self) -> str:
        return self._shown[0] if self.laid_out else tr("Drawing the board")

    def parts(self) -> Parts:
        """A move and the card that it brings show together, if the table is quick."""
        model = self.model
        if shows_outcome(model.now, self._moved_on):
            self._moved_on = None
        if self._moved_on is None:
            title = tr("{page} - Ticket to Ride", page=headline(model.now, model.prompt))
            self._shown = f"● {title}" if model.prompt.is_mine else title, super().parts()
        return self._shown[1]

    def own_parts(self, model: TableModel) -> Parts:
        decision, words = self._decision, headline(model.now, model.prompt)
        return {
            "turn": model.draw("turn", headline=words, calls=self._calls, lit=self.lit),
            "pace": model.draw("pace"),
            "away": model.draw("away"),
            "row": model.draw("row", hinted=decision.hinted),
            "hand": model.draw("hand", paying=dict(self._paying(model))),
            "hint": model.draw("hint", text=decision.hint),
            "tips": tip_html(model, self._guide.tip(model.now), self._choice),
            "choice": self._choice_html(model),
        }

    def marks(self, model: TableModel) -> Marks:
        building, marks = self._building, Marks()
        match building and building.chosen(model.advice):
            case RouteOffer(route=route):
                marks = Marks({"selected": [route.id]}, {"selected": [route.a, route.b]})
            case StationOffer(city=city):
                marks = Marks(cities={"selected": [city]})
        if isinstance(building, Claiming) or (model.prompt.task is Task.TAKE_TURN and not building):
            marks.routes["payable"] = model.advice.payable
            marks.only_payable = bool(building and not building.pointed and marks.routes["payable"])
        if tip := self._guide.tip(model.now):
            marks.routes["hinted"], marks.cities["hinted"] = tip.spot.routes, tip.spot.cities
        return marks

    def changed(self, changes: Changes) -> None:
        self._calls += changes.calls_me
        if changes.seat_changed:
            self._forget_person()
        moved = changes.before.asked not in (None, changes.now.asked)
        owed = self.model.prompt.task in (Task.KEEP_TICKETS, Task.PAY_TUNNEL)
        if changes.entered(Stage.OVER):
            self._choice, self.sheet, self.lit = None, "", ""
        elif (moved or (owed and changes.new_decision)) and self._is_about_a_move():
            self._choice = None
        if changes.entered(Stage.OVER) or (changes.new_decision and not self._praised):
            self.window.say("")
        # At the end the score tells of them, and a notice would cover the board.
        for settled in () if changes.now.result else changes.settled_tickets:
            self._praised = True
            ticket = ticket_text(settled.ticket)
            self.window.say(phrase("{ticket}: {status}", ticket=ticket, status=settled.text))
        if nudge := changes.nudged:
            self.window.say(nudge.text)
        self._take_second_card()

    def do_seat(self, request: PageRequest) -> None:
        super().do_seat(request)
        self.sheet = ""

    def do_draw(self, request: PageRequest) -> None:
        early, seen = self._early, _seen(request)
        draw = Draw(request.number(below=len(self.model.state.row)) if request.text() else None)
        # The same click twice on one board is a double click, even on the deck.
        if early.is_open and (seen == _NOT_ASKED or (seen == early.asked and draw != early.first)):
            early.ask_for(draw)
            self._take_second_card()
        else:
            self._move(draw, request)

    def do_claim(self, _: PageRequest) -> None:
        self._build(Claiming(), Claim)

    def do_station(self, request: PageRequest) -> None:
        city = request.text()
        self._build(StationBuilding().point_at({city} & self.board.routes_at.keys()), Station)

    def do_pick(self, request: PageRequest) -> None:
        """A click on the board: the city there, if any, and the routes, the nearest first."""
        board, city, keys = self.board, request.text("city"), request.text("routes").split()
        known = {str(route.id): route for route in board.routes}
        if (city and city not in board.routes_at) or not known.keys() >= set(keys):
            raise BadRequest
        routes = [*map(known.__getitem__, keys), *board.routes_at.get(city, ())]
        if not routes:
            self._choice, self.lit = None if self._building else self._choice, ""
        elif isinstance(self._choice, StationBuilding):
            self._choice.point_at([city] if city else [routes[0].a, routes[0].b])
        elif self.model.me is not None and self.model.now.under_way and not self.model.view.offer:
            tracks = (track for route in routes for track in (route.id, *board.twins[route.id]))
            self._build(Claiming().point_at(map(str, tracks), () if city else keys), Claim)
            self._city = city

    def do_search(self, request: PageRequest) -> None:
        if building := self._building:
            building.search(request.text())

    def do_site(self, request: PageRequest) -> None:
        if building := self._building:
            building.choose(self.model.advice, request.text())

    def do_step_site(self, request: PageRequest) -> None:
        if building := self._building:
            building.step(self.model.advice, -1 if request.text() == "back" else 1)

    def do_pay(self, request: PageRequest) -> None:
        payment, ways = self._payment(self.model)
        for way in ways:
            if payment_code(way) == request.text():
                payment.choose(way)

    def do_step_pay(self, request: PageRequest) -> None:
        payment, ways = self._payment(self.model)
        payment.step(ways, -1 if request.text() == "back" else 1)

    def do_build(self, request: PageRequest) -> None:
        if building := self._building:
            self._move(building.action(self.model.advice), request)

    def do_tunnel(self, request: PageRequest) -> None:
        ways = self.model.advice.surcharges if request.text() == "pay" else ()
        self._move(Tunnel(self._decision.surcharge.among(ways)), request)

    def do_tickets(self, _: PageRequest) -> None:
        self._open(tickets_question(self.model.now))

    def do_tick(self, request: PageRequest) -> None:
        if _seen(request) == self.model.now.asked:
            places = range(len(self.model.view.offer))
            self._decision.ticked = {place for place in places if request.text(f"keep-{place}")}

    def do_tick_all(self, _: PageRequest) -> None:
        decision, every = self._decision, all_ticked(self.model.view, self._decision.ticked)
        decision.ticked = set() if decision.ticked == every else every

    def do_keep(self, request: PageRequest) -> None:
        self._move(Keep(tuple(sorted(self._decision.ticked))), request)

    def do_pass(self, request: PageRequest) -> None:
        self._move(Pass(), request)

    def do_hint(self, _: PageRequest) -> None:
        check_hint(now := self.model.now)
        self._decision.hint, self.sheet = phrase("Thinking..."), ""
        self.window.work(partial(hint, now), partial(self._show_hint, now.asked))

    def do_tips(self, request: PageRequest) -> None:
        tips = self._guide.settings
        tips.turn(request.one_of(("on", "off")) == "on" if request.text() else not tips.on)
        self.sheet = ""
        if is_lesson(self.model.now) or not self._guide.tip(self.model.now):
            self.window.say(tips.text)

    def do_tip_read(self, _: PageRequest) -> None:
        self._guide.dismiss(self.model.now)

    def do_cancel(self, _: PageRequest) -> None:
        self._choice = None

    def do_rematch(self, request: PageRequest) -> None:
        self.window.send(AskRematch(with_changes=request.text() == "change"))

    def ask(self, question: Question) -> None:
        self._open(question)

    def answered(self, request: PageRequest) -> Question | None:
        """None if another tab has put a different one in its place."""
        same = request.text() == str(self._opened)
        return self._choice if same and isinstance(self._choice, Question) else None

    def close_question(self) -> None:
        self._choice = None

    @property
    def _decision(self) -> _PendingChoice:
        if self._latest.asked != (asked := self.model.now.asked):
            self._latest = _PendingChoice(asked)
        return self._latest

    @property
    def _building(self) -> Claiming | StationBuilding | None:
        return None if isinstance(self._choice, Question) else self._choice

    def _forget_person(self) -> None:
        self._choice = None if self._is_about_a_move() else self._choice
        self._early, self._moved_on, self._praised = EarlyCard(), None, False
        self.lit = self.sheet = ""
        self.window.say("")

    def _is_about_a_move(self) -> bool:
        commands = self._choice.commands if isinstance(self._choice, Question) else ()
        return bool(self._building) or any(isinstance(each, MakeMove) for each in commands)

    def _open(self, choice: Claiming | StationBuilding | Question) -> None:
        self._choice, self.sheet, self.lit, self._city = choice, "", "", ""
        self._opened += 1

    def _build(self, building: Claiming | StationBuilding, kind: type[Action]) -> None:
        """Out of turn too, for planning; only the move itself is then refused."""
        now, state = self.model.now, self.model.state
        if now.seat is None or not now.under_way:
            raise IllegalAction(why_not_now(now))
        if now.asked is not None:
            check_moment(state, now.seat, kind)
        self._open(building)

    def _move(self, action: Action, request: PageRequest) -> None:
        now, view = self.model.now, self.model.view
        self.window.send(MakeMove(action, _seen(request)))
        self._early.note_move(now, action)
        self._choice, self.lit, self._praised = None, "", False
        self._moved_on = view
        asyncio.get_running_loop().call_later(_OUTCOME_SECONDS, self._stop_waiting, view)

    def _stop_waiting(self, view: View) -> None:
        if self._moved_on is view:
            self._moved_on = None
            self.window.redraw()

    def _take_second_card(self) -> None:
        if draw := self._early.due(now := self.model.now):
            try:
                self.window.send(MakeMove(draw, now.asked))
            except IllegalAction as error:
                self.window.say(reason(error), refusal=True)

    def _payment(self, model: TableModel) -> tuple[Payment, tuple[Cards, ...]]:
        if building := self._building:
            ways = building.ways(model.advice)
            return building.payment, ways
        paying = model.prompt.task is Task.PAY_TUNNEL
        return self._decision.surcharge, model.advice.surcharges if paying else ()

    def _paying(self, model: TableModel) -> Cards:
        payment, ways = self._payment(model)
        pay, tunnel = payment.among(ways), model.state.tunnel
        return added(tunnel.laid, pay) if tunnel and model.prompt.is_mine else pay

    def _show_hint(self, asked: int | None, found: tuple[Action, str]) -> None:
        """The move is made ready, and left to the player to confirm."""
        if (decision := self._decision).asked != asked:
            return
        decision.hinted, decision.hint = found
        match decision.hinted:
            case Claim(route, pay):
                self._open(Claiming().point_at([str(route)], pay=pay))
            case Station(city, pay):
                self._open(StationBuilding().point_at([city], pay=pay))
            case Keep(places):
                decision.ticked = set(places)
            case Tunnel(pay):
                decision.surcharge = Payment(pay)

    def _choice_html(self, model: TableModel) -> Markup:
        choice, task, tunnel = self._choice, model.prompt.task, model.state.tunnel
        payment, ways = self._payment(model)
        draw = partial(model.draw, number=self._opened, payment=payment, ways=ways)
        if self.sheet:
            return Markup()
        if isinstance(choice, Question):
            return draw("question", question=choice, is_move=self._is_about_a_move())
        if choice:
            template = "claim" if isinstance(choice, Claiming) else "station"
            return draw(template, building=choice, city=self._city)
        prompt = seat_prompt(model.now)
        if tunnel and tunnel.revealed and model.now.called is None:
            return draw("tunnel", price=surcharge_price(tunnel.colour, tunnel.extra))
        if task is Task.KEEP_TICKETS:
            return draw("offer", ticked=self._decision.ticked)
        if model.now.result:
            return draw("ending")
        if prompt:
            return draw("seat_prompt", prompt=prompt)
        return draw("pass") if task is Task.PASS else Markup()


def _seen(request: PageRequest) -> int:
    return request.number("asked") if request.text("asked") else _NOT_ASKED
