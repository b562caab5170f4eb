"""The table by mouse, keys and touch, in a real browser."""

from contextlib import ExitStack

import pytest

from engine import Claim, Draw, Keep, Pass, Station, Tickets, Tunnel
from engine.board import WILD
from engine.state import Phase
from maps import parse_map
from p2p_ttr.client.advice import advice_for
from p2p_ttr.client.commands import SendChat
from p2p_ttr.client.longest_path import longest_path
from p2p_ttr.client.snapshot import Reach, SeatInfo
from tests.ui.web.browser import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, TELEVISION
from tests.ui.web.staged import (
    StagedSession,
    after,
    can_claim,
    first_game,
    my_turn,
    owes_surcharge,
    replayed,
    spot_on,
    staged,
    staged_replay,
    the_end,
)

pytestmark = pytest.mark.full
FIVE = ("Ann", "민수", "はな", "Rocket", "Maximilian the Great")
# Its only route takes all the cards, so nobody can claim it, and they run out.
DEAD_END = """
format = 1
title = "Dead end"
cities = [{ name = "Aa", x = 0.1, y = 0.2 }, { name = "Bb", x = 0.9, y = 0.8 }]
routes = [{ from = "Aa", to = "Bb", length = 6, colour = "red" }]
tickets = [{ from = "Aa", to = "Bb", points = 1 }, { from = "Aa", to = "Bb", points = 2 }]
[rules]
max_players = 2
hand = 1
row = 1
first_offer = 1
first_keep = 1
cards = { red = 6 }
"""


@pytest.fixture
def sit(visit):
    with ExitStack() as stack:

        def opened(session, device=LAPTOP, **options):
            page = visit(stack.enter_context(staged(session)), device, **options)
            page.wait_for_selector("#board svg")
            return page

        yield opened


def see(page, selector):
    return page.wait_for_selector(selector, state="attached")


def marked(page, name):
    script = "tracks => tracks.map(track => Number(track.dataset.route))"
    return set(page.locator(f"[data-route].{name}").evaluate_all(script))


def moved(page, make):
    """Makes a move, and waits for the next decision or the end."""
    before = page.get_attribute("[data-asked]", "data-asked")
    make()
    see(page, f'[data-asked]:not([data-asked="{before}"], [data-asked=""]), .ending')


def chosen(page):
    return page.locator("#choice :checked").evaluate_all("all => all.map(e => e.name + e.value)")


def reloaded(page):
    """What was chosen, if a reload brings all of it back."""

    def state():
        return chosen(page), page.inner_text("#choice"), marked(page, "selected")

    before = state()
    page.reload()
    see(page, "#confirm")
    assert state() == before
    return before[0]


def offers(session):
    return advice_for(session.view).affordable


def with_two_payments(view, wanted=lambda route: True):
    found = advice_for(view).affordable if my_turn(view) else []
    return next((o for o in found if len(o.payments) > 1 and wanted(o.route)), None)


def test_country_tickets_are_ticked_and_survive_a_reload(sit):
    session = StagedSession("switzerland").play_until(my_turn)
    page = sit(session)
    page.click("#ticket-pile")
    see(page, "[role=alertdialog]")
    reloaded(page)
    while not any(len(ticket.goals) > 1 for ticket in session.view.offer):
        if session.view.offer:
            page.keyboard.press("1")
            moved(page, lambda: page.keyboard.press("Enter"))
            page.click("#ticket-pile")
        moved(page, lambda: page.click("[role=alertdialog] #confirm"))
    place = next(n for n, ticket in enumerate(session.view.offer) if len(ticket.goals) > 1)
    progress, ticket = advice_for(session.view).offered[place], page.locator(".offer .ticket")
    ticket.nth(place).click()
    see(page, "#confirm:not([aria-disabled])")
    assert marked(page, "lit") == progress.routes
    assert all(goal.b in ticket.nth(place).inner_text() for goal in progress.ticket.goals)
    assert reloaded(page) == [f"keep-{place}on"]
    moved(page, lambda: page.click("#confirm"))
    assert session.moves[-2:] == [Tickets(), Keep((place,))]


@pytest.mark.parametrize(
    ("taps", "heard"),
    [
        ([("#deck", 1, 0), ("#deck", 1, 280)], 1),
        ([("#deck", 1, 0), ("#deck", 2, 450)], 1),
        ([("#deck", 1, 0), ("#deck", 2, 150), ("#deck", 3, 300)], 1),
        ([("#deck", 1, 0), ("#app", 1, 100), ("#deck", 1, 200)], 2),
        ([("#deck", 1, 0), ("#deck", 1, 280), ("#deck", 1, 560)], 2),
        ([("#deck", 1, 0), ("#deck", 2, 280), ("#deck", 3, 560)], 2),
    ],
)
def test_quick_taps_are_one_unless_they_go_on_or_another_came_between(sit, taps, heard):
    page = sit(StagedSession().play_until(my_turn))
    script = """taps => {
      const sent = [];
      WebSocket.prototype.send = (request) => sent.push(JSON.parse(request).do);
      for (const [selector, detail, time] of taps) {
        const tap = new MouseEvent("click", { bubbles: true, detail });
        Object.defineProperty(tap, "timeStamp", { value: time });
        document.querySelector(selector).dispatchEvent(tap);
      }
      return sent;
    }"""
    assert page.evaluate(script, taps) == ["draw"] * heard


def test_a_ferry_is_claimed_in_two_steps_with_a_payment_that_survives_a_reload(sit):
    def ferry(view):
        return with_two_payments(view, lambda route: route.wilds)

    session = first_game("europe", ferry)
    page, offer = sit(session), ferry(session.view)
    advice = advice_for(session.view)
    payable = {r.id for r in session.board.routes if not advice.route(r).obstacle}
    assert marked(page, "payable") == payable
    dear = next(r for r in session.board.routes if r.length == 8)
    page.mouse.move(*spot_on(page, dear.id))
    see(page, "#tip :text('It needs 8 of one colour; you have')")
    page.mouse.click(*spot_on(page, offer.route.id))
    see(page, ".payment:first-child :checked")
    assert session.moves == [] and marked(page, "selected") == {offer.route.id}
    page.click(".payment:nth-child(2)")
    see(page, ".payment:nth-child(2) [checked]")
    reloaded(page)
    moved(page, lambda: page.click("#confirm"))
    assert session.moves == [Claim(offer.route.id, offer.payments[1])]
    see(page, f'.trains.seat-0[data-trains="{offer.route.id}"]')


@pytest.mark.parametrize("pays", [True, False])
def test_a_tunnel(sit, pays):
    session = first_game("switzerland", owes_surcharge)
    page, pay = sit(session), advice_for(session.view).surcharges[0]
    assert page.locator(".turned .card").count() == 3
    if pays:
        reloaded(page)
    moved(page, lambda: page.click("#confirm" if pays else "#take-back"))
    assert session.moves == [Tunnel(pay if pays else ())]


def test_a_station(sit):
    session = StagedSession("europe").play_until(my_turn)
    page, site = sit(session), advice_for(session.view).station("Madrid")
    page.click("#tool-station")
    see(page, ".building")
    page.click('[data-city="Madrid"] .dot', force=True)
    see(page, "#choice-title:text('Madrid')")
    reloaded(page)
    moved(page, lambda: page.click("#confirm"))
    assert session.moves[-1] == Station("Madrid", site.payments[0])
    see(page, '.seat-0[data-station="Madrid"]')


def test_passing(sit):
    session = StagedSession(parse_map(DEAD_END).board, ("Ann", "Bo"))
    page = sit(session.play_until(lambda view: view.legal == [Pass()]))
    moved(page, lambda: page.click("#confirm"))
    assert session.moves == [Pass()]


def test_a_double_click_takes_one_card(sit):
    session = StagedSession("london").play_until(my_turn)
    page = sit(session)
    moved(page, lambda: page.dblclick("#deck", delay=120))
    page.keyboard.press("?")
    see(page, ".help-sheet")
    assert session.moves == [Draw()]


_NOTE_THE_PAGE_WHEN_THE_HAND_CHANGES = """() => {
  const asked = () => document.querySelector("[data-asked]").dataset.asked;
  const before = asked();
  new MutationObserver(() => {
    window.restWaited ??= asked() === before;
  }).observe(hand, { subtree: true, childList: true, characterData: true });
}"""


@pytest.mark.parametrize("frames", [True, False])
def test_my_card_comes_first_and_the_rest_follows_even_with_no_frames(sit, frames):
    session = StagedSession("london").play_until(my_turn)
    page = sit(session)
    page.evaluate(_NOTE_THE_PAGE_WHEN_THE_HAND_CHANGES)
    if not frames:  # as in a tab that is hidden just then
        page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    moved(page, lambda: page.keyboard.press("d"))
    see(page, "#turn :text('second card')")
    assert page.evaluate("window.restWaited") is True
    assert page.inner_text("#deck b") == str(session.view.state.deck)


def test_by_keys_alone(sit):
    session = StagedSession("usa")
    page = sit(session)
    press = page.keyboard.press
    for key in ("Space", "ArrowDown", "3"):
        press(key)
    assert marked(page, "lit") == advice_for(session.view).offered[1].routes
    moved(page, lambda: press("Enter"))
    moved(page, lambda: press("d"))
    # The same key, as a Korean layout sends it.
    event = {"key": "ㅇ", "code": "KeyD", "bubbles": True}
    moved(page, lambda: page.dispatch_event("body", "keydown", event))
    slot = next(slot for slot, card in enumerate(session.view.state.row) if card != "wild")
    moved(page, lambda: press(str(slot + 1)))
    assert session.moves == [Keep((0, 2)), Draw(), Draw(), Draw(slot)]

    def plain(view):
        return with_two_payments(view, lambda route: not view.board.twins[route.id])

    moved(page, lambda: session.play_until(plain))
    offer = plain(session.view)
    # Typed at once: none of it may be taken for a move.
    page.keyboard.type(f"c{offer.route.a} {offer.route.b}".lower())
    see(page, f"#choice-title:text('{offer.route}')")
    press("ArrowRight")
    moved(page, lambda: press("Enter"))
    assert session.moves[4:] == [Claim(offer.route.id, offer.payments[1])]
    for key, opens in (("t", "[role=alertdialog]"), ("l", "#log .news"), ("q", "#choice-about")):
        press(key)
        see(page, opens)
        press("Escape")
        page.wait_for_selector(opens, state="detached")
    page.focus(".talk input")
    press("Tab"), press("Tab")
    first = next(each for each in advice_for(session.view).tickets if not each.done)
    assert marked(page, "lit") == first.routes
    assert len(session.moves) == 5 and page.title().startswith("● Your turn")


def test_my_turn_sounds_unless_it_is_muted(sit):
    session = StagedSession("london").play_until(my_turn)
    page = sit(session)
    page.evaluate("window.notes = 0; OscillatorNode.prototype.start = () => notes++; null")
    page.evaluate("OscillatorNode.prototype.stop = () => {}; null")

    def notes_until_my_next_turn():
        moves = len(session.view.state.log)
        moved(page, lambda: session.play_until(after(moves + 1)))
        return page.evaluate("[notes, notes = 0][0]")

    page.click("#seat-0")  # a page may sound only once it has been touched
    assert any(notes_until_my_next_turn() for _ in range(5))
    page.click("#tool-sound")
    see(page, "html[data-sound=off]")
    assert notes_until_my_next_turn() == 0


def test_pointing_at_a_player_or_a_claim_in_the_log_lights_the_routes(sit):
    session = StagedSession("london").play_until(after(40))
    page = sit(session)
    page.hover("#seat-1")
    assert marked(page, "lit") == {route.id for route in session.view.routes_of(1)} != set()
    page.keyboard.press("l")
    line = see(page, "#log .news:has-text('claimed') >> nth=-1")
    line.hover()
    (lit,) = marked(page, "lit")
    assert str(session.board.routes[lit]) in line.inner_text()


def test_touch_on_a_phone(sit):
    session = StagedSession("usa").play_until(after(30, can_claim))
    page = sit(session, PHONE)
    touch = page.context.new_cdp_session(page)

    def drag(*fingers):
        for kind, step in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x + dx * step, "y": y} for x, y, dx in fingers]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return page.locator("#board > svg").bounding_box()

    whole = page.locator("#board > svg").bounding_box()
    pinched = drag((150, 200, -60), (210, 200, 60))
    assert pinched["width"] == pytest.approx(3 * whole["width"], rel=0.05)
    assert drag((100, 200, 80))["x"] == pytest.approx(pinched["x"] + 80, abs=2)
    page.tap("[data-zoom=fit]")
    page.wait_for_selector(".zoomed", state="detached")
    assert page.locator("#board > svg").bounding_box() == whole and not page.inner_text("#choice")
    offer = offers(session)[0]
    page.touchscreen.tap(*spot_on(page, offer.route.id))
    see(page, ".site:nth-child(2)")
    page.tap(f'.site:has(input[value="{offer.route.id}"])')
    see(page, f"#choice-title:text('{offer.route}')")
    assert too_small(page) == []
    moved(page, lambda: page.tap("#confirm"))
    assert session.moves == [Claim(offer.route.id, offer.payments[0])]
    assert too_small(page) == []


def test_a_phone_shows_the_whole_board_until_a_city_is_picked_for_a_station(sit):
    page = sit(StagedSession("europe").play_until(after(30)), PHONE)
    page.tap("#tools [data-do=station]")
    see(page, ".city.selected")
    assert page.locator(".zoomed").count() == 0
    page.tap(".site:nth-child(2)")
    see(page, ".zoomed")


def test_a_phone_covers_no_city_and_clips_no_tab_after_a_game(sit):
    page = sit(StagedSession("europe").play_until(the_end), PHONE)
    page.keyboard.press("?")
    see(page, "#sheet-help")
    page.wait_for_function(
        """() => {
            const box = (selector) => document.querySelector(selector).getBoundingClientRect();
            const button = box("[data-zoom=in]");
            const clear = (it) => it.right < button.left || it.left > button.right
                || it.bottom < button.top || it.top > button.bottom;
            const cities = [...document.querySelectorAll(".city :is(.dot, .name)")];
            return cities.every((city) => clear(city.getBoundingClientRect()));
        }"""
    )
    tabs = page.locator(".sheet-tabs")
    assert tabs.evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")


def test_a_zoomed_board_is_drawn_at_its_size_once_it_rests(sit):
    page = sit(StagedSession("london").play_until(my_turn))
    board, drawn = page.locator("#board"), page.locator("#board > svg")
    whole = board.bounding_box()["width"]
    board.hover()
    page.mouse.wheel(0, -150)
    see(page, ".zoomed:not(.moving)")
    assert board.bounding_box()["width"] == pytest.approx(whole)
    assert drawn.bounding_box()["width"] > 1.4 * whole


def test_a_wild_that_cannot_be_the_second_card_fades(sit):
    def wild_is_barred(view):
        return view.state.phase is Phase.SECOND_CARD and WILD in view.state.row

    session = first_game("usa", wild_is_barred)
    page, row = sit(session), session.view.state.row
    fades = "cards => cards.map(card => getComputedStyle(card).opacity < 1)"
    assert page.locator(".take[id^=slot]").evaluate_all(fades) == [card == WILD for card in row]


def test_at_the_end_nothing_covers_the_board_and_the_full_score_brings_no_cards_back(sit):
    page = sit(session := StagedSession("new-york"))
    session.play_until(the_end)
    see(page, ".ending")
    assert not page.inner_text("#notice")
    page.click(".ending [value=score]")
    see(page, ".score-sheet")
    assert page.is_hidden("#row")


def too_small(page):
    return page.locator("#table :is(button, label, input[type=search]):visible").evaluate_all(
        """all => all.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44)
            .filter(e => !e.closest(".talk")).map(e => e.outerHTML)"""
    )


@pytest.mark.parametrize("board", ["usa mega", "new-york"])
def test_all_is_in_view_and_no_choice_covers_the_board(sit, board):
    session = StagedSession(board, FIVE[: 5 if "usa" in board else 4])
    session.play_until(after(20, lambda view: view.offer or can_claim(view)))
    page = sit(session)

    def look(*selectors):
        stage, size = page.locator("#stage").bounding_box(), page.viewport_size
        assert min(stage["width"], stage["height"]) > 150
        for selector in selectors:
            box = page.locator(selector).last.bounding_box()
            right, bottom = box["x"] + box["width"], box["y"] + box["height"]
            assert right <= size["width"] and bottom <= size["height"], (selector, size)
            beside = box["x"] >= stage["x"] + stage["width"] or right <= stage["x"]
            assert beside or box["y"] >= stage["y"] + stage["height"], (selector, size)

    for choosing in (False, True):
        for device in (LAPTOP, TELEVISION, PHONE, PHONE_ON_ITS_SIDE):
            page.set_viewport_size(device["viewport"])
            if choosing:
                look(".offer", "#confirm", ".held")
            else:
                look(".take", ".held", ".player", "#tickets", "#tickets li >> nth=0")
                assert len({card.bounding_box()["y"] for card in page.locator(".take").all()}) == 1
        if not choosing:
            page.keyboard.press("t")
            moved(page, lambda: page.click("#confirm"))


def test_names_chat_and_map_text_stay_text(sit):
    evil = "<img src=x>"
    board = parse_map(DEAD_END.replace("Aa", evil).replace("Bb", "'\\\"><b id=x>")).board
    session = StagedSession(board, (evil, "</p><script>x()"), seed=3)
    page = sit(session.play_until(my_turn))
    page.keyboard.press("/")
    page.keyboard.type(evil)
    ends = """field => {
        field.dispatchEvent(new CompositionEvent("compositionend", { bubbles: true }));
        const enter = { key: "Enter", bubbles: true, cancelable: true };
        return field.dispatchEvent(new KeyboardEvent("keydown", enter));
    }"""
    assert page.locator(".talk input").evaluate(ends) is False  # so the form is not sent
    page.wait_for_timeout(50)  # a later Enter is the player's own
    page.keyboard.press("Enter")
    see(page, ".news.chat")
    page.keyboard.press("Escape")
    assert session.sent == [SendChat(evil)] and evil in page.inner_text(".news.chat")
    page.hover("#tickets .ticket")
    assert page.locator(".city.lit").count() == 2
    session.play_until(the_end)
    see(page, ".ending")
    for key, sheet in (("Enter", "score"), ("m", "tickets"), ("p", "players"), ("l", "log")):
        page.keyboard.press(key)
        assert evil in see(page, f"#sheet-{sheet}").inner_text()
        assert page.locator("#app :is(img, script, #x)").count() == 0


def test_motion_shows_what_happened_and_ends_on_the_true_score(sit):
    session = StagedSession("london").play_until(after(20))
    page = sit(session, reduced_motion="no-preference")
    assert page.locator(".landing").count() == 0 < page.locator("[data-trains]").count()
    page.evaluate("""() => {
        window.seen = { flights: 0, totals: new Set(), traced: new Set() };
        new MutationObserver(() => {
            seen.flights += document.querySelectorAll("#flights .card").length;
            seen.totals.add(document.querySelector(".winner .points")?.textContent);
            const lit = document.querySelectorAll(".trains.lit");
            for (const trains of lit) seen.traced.add(trains.dataset.trains);
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
    }""")
    moved(page, lambda: page.keyboard.press("d"))
    session.play_until(the_end)
    see(page, ".dimmed .trains.landing")
    page.wait_for_selector(".dimmed", state="detached")
    outcome = session.game.outcome
    won, longest = outcome.scores[outcome.winners[0]], max(s.longest for s in outcome.scores)
    paths = (longest_path(s.position.routes) for s in outcome.scores if s.longest == longest)
    seen = page.evaluate("[seen.flights, [...seen.totals], [...seen.traced]]")
    assert seen[0] and str(won.route_points) in seen[1]
    assert set(seen[2]) == {str(route.id) for path in paths for route in path}
    see(page, f".winner .points:text-is('{won.total}')")


def test_the_first_load_is_small_even_late_in_a_game(sit):
    page = sit(StagedSession("europe", FIVE).play_until(after(300)))
    files = "performance.getEntries().reduce((sum, e) => sum + (e.decodedBodySize ?? 0), 0)"
    assert 100_000 < page.evaluate(files) + len("".join(page.heard).encode()) < 400_000


def test_a_replay_by_keys(visit, axe):
    with replayed(staged_replay("london")) as url:
        page = visit(url)
        for key, move in (("ArrowDown", 10), ("ArrowLeft", 9), ("Home", 0), ("Space", 2)):
            see(page, "#replay-controls")
            page.keyboard.press(key)
            see(page, f"h1:text('Move {move} of')")
        page.keyboard.press("End")
        see(page, ".player.winner")
        page.keyboard.press("ArrowUp")
        see(page, ".open-hand")
        assert axe(page) == []


@pytest.mark.parametrize(
    ("scheme", "device"), [("light", LAPTOP), ("dark", LAPTOP), ("dark", PHONE)]
)
def test_axe_finds_no_fault(sit, axe, scheme, device):
    session = first_game("switzerland", after(30, owes_surcharge), solo=device is PHONE)
    page = sit(session, device, color_scheme=scheme)
    session.log.chat("Bo", "hello", 1)
    session.publish(
        seats=(SeatInfo("Ann"), SeatInfo("Bo", link=Reach.AWAY), SeatInfo("Cy", "hard"))
    )
    see(page, "#away button")
    faults = axe(page)
    moved(page, lambda: session.play_until(can_claim))
    for key, opens in (("c", ".building"), ("?", ".help-sheet")):
        page.keyboard.press(key)
        see(page, opens)
        faults += axe(page)
        page.keyboard.press("Escape")
        page.wait_for_selector(opens, state="detached")
    page.keyboard.press("t")
    moved(page, lambda: page.click("#confirm"))
    faults += axe(page)
    session.play_until(the_end)
    see(page, ".ending")
    faults += axe(page)
    page.click(".ending [value=score]")
    see(page, ".score")
    faults += axe(page)
    assert not faults, "\n".join(sorted(set(faults)))


def test_the_tools_keep_their_room_beside_an_upright_board(sit):
    page = sit(StagedSession("india"))
    page.set_viewport_size({"width": 1280, "height": 720})
    tools = page.locator("#tools button:visible")
    assert tools.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
    turn = page.locator("#turn").bounding_box()
    assert turn["x"] + turn["width"] <= tools.first.bounding_box()["x"]
