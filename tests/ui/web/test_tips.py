"""The first game and tips, in a real browser on a phone-sized page."""

import pytest

from p2p_ttr.client.tips.topics import BASICS, TITLES
from tests.ui.web.browser import PHONE
from tests.ui.web.served import RawTab, served
from tests.ui.web.staged import StagedSession, my_turn, spot_on, staged

# Those of these elements that are cut, or under something else.
HIDDEN = """selector => [...document.querySelectorAll(selector)].filter((each) => {
    const { left, right, top, bottom, width } = each.getBoundingClientRect();
    const at = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
    return width && !(at(top + 3) && at(bottom - 3));
}).map((each) => each.outerHTML.slice(0, 80))"""
NEEDED = ".first-tip, #row .take, #hand .held, #choice .ticket, #confirm, #stage"


def follow_the_tip(page):
    """Clicks what it rings."""
    before = page.inner_text("#tips") + page.get_attribute("[data-asked]", "data-asked")
    if page.locator("#tip-read").count():
        page.click("#tip-read")
    elif "Tick number" in before:
        page.click(".ticket.pointed-at")
        page.click("#confirm:not([aria-disabled])")
    elif "on the board" in before:
        routes = page.locator(".track.hinted.payable")
        page.touchscreen.tap(*spot_on(page, routes.first.get_attribute("data-route")))
    elif "Click the ringed" in before:
        # Two quick taps on one place would take one card.
        page.dispatch_event("button.pointed-at", "click")
    else:
        page.click(".pointed-at:is(button)")
    page.wait_for_function(
        """before => {
            const tips = document.getElementById("tips");
            if (!tips) return true;
            const asks = tips.querySelector("strong, button");
            const { asked } = document.querySelector("[data-asked]").dataset;
            return asks && tips.innerText + asked !== before;
        }""",
        arg=before,
    )


@pytest.mark.full
def test_a_newcomer_clicks_what_is_ringed_and_comes_to_the_start_screen(visit, axe):
    with served() as server:
        page, titles = visit(server.link.url, PHONE), []
        page.click("#learn.invited")
        while "Play with friends" not in titles:
            titles.append(page.inner_text("#tip-title"))
            assert page.evaluate(HIDDEN, NEEDED) == [], titles
            if len(titles) == 4:
                assert axe(page) == []
            follow_the_tip(page)
        assert set(titles) >= {TITLES[topic] for topic in BASICS} and len(titles) < 40
        page.wait_for_selector("#learn:not(.invited)")
        assert page.is_visible("#join") and page.is_visible("#host")


@pytest.mark.full
def test_on_a_phone_a_long_offer_comes_whole_after_its_tips(visit):
    with staged(StagedSession("switzerland")) as url:
        page = visit(url, PHONE)
        page.wait_for_selector(".offer")
        page.keyboard.press("e")
        for title in ("The goal", "Country tickets", "Tickets"):
            page.wait_for_selector(f"#tip-title:text-is('{title}')")
            assert page.evaluate(HIDDEN, NEEDED) == [] and not page.is_visible("#confirm")
            page.click("#tip-read")
        page.wait_for_selector("#confirm")
        assert page.evaluate(HIDDEN, NEEDED) == []


def test_tips_are_turned_on_in_a_game_and_closed():
    with staged(StagedSession().play_until(my_turn)) as url, RawTab(url) as tab:
        assert tab.until("data-route").parts["tips"] == ""
        tab.ask("tips", value="on")
        tab.until("Tap or click a card").ask("tip_read")
        tab.until(lambda _: tab.parts["tips"] == "").ask("tips")
        tab.until("Tips are off.")
