"""The review in the page, on phones and the table screen, and as a file."""

import re
from dataclasses import replace
from html import unescape

import pytest

from engine import Keep
from engine.events import Moved
from maps import load_map
from p2p_ttr.client.commands import AskRematch
from p2p_ttr.client.language import speaking
from p2p_ttr.session import Solo
from p2p_ttr.ui.review_file import save_review
from p2p_ttr.ui.web.game.review.document import review_document
from tests.processes import TINY_MAP
from tests.pseudo_language import Pseudo, untranslated
from tests.review.made_up import ODD_NAME, Analysis, made_up_story
from tests.ui.web.browser import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, TELEVISION
from tests.ui.web.guests import laptop, soon
from tests.ui.web.served import SETUP, RawTab, fetch, served
from tests.ui.web.staged import replayed
from tests.ui.web.test_phones import status_of, table

CHAT_FILE_BYTES = 1_000_000
EDGES = """all => all.map(it => getComputedStyle(it))
    .filter(style => style.display !== "none").map(style => style.stroke)"""
INKS = {"played": "rgb(197, 34, 31)", "better": "rgb(18, 128, 59)"}


def test_a_game_that_is_under_way_has_no_review_and_no_file(monkeypatch):
    analysis = Analysis(monkeypatch)
    with served(Solo(load_map("new-york"))) as server, RawTab(server.link.url) as tab:
        tab.until("Choose tickets").ask("review", value="open")
        tab.until("Only a finished game")
        assert status_of(f"{server.link.url}review.html") == 404 and not analysis.jobs
        assert status_of(f"http://127.0.0.1:{server.link.port}/guess/review.html") == 403
        with fetch(server.link.url) as answer:
            assert b"review" not in answer.read()


def test_a_table_shares_one_review_which_stops_neither_chat_nor_a_rematch(monkeypatch):
    analysis = Analysis(monkeypatch, held=True)
    plan = replace(table(2), game_map=load_map(str(TINY_MAP)))
    with laptop(plan, replace(SETUP, auto="easy")) as ann:
        bo, screen = ann.seat("Bo"), ann.guests.scan(ann.status.invitation.screen_url)
        bo.play_to_the_end()
        ann.browser.open()
        link = next(news.subject.url for news in ann.browser.news() if "browser" in news.text)
        own = ann.guests.open(link).until("open-review")
        screen.until("it shows here too")
        assert not analysis.jobs
        for tab in (bo, own):
            tab.ask("review", value="open")
        for tab in (bo, own, screen):
            tab.until("Working out the chances").until("against what was to be expected")
        assert [re.search(r"<bdi>(\w+)", it.parts["review-verdicts"])[1] for it in (bo, own)] == [
            "Bo",
            "Ann",
        ]
        assert status_of(f"{bo.link}review.html") == 404
        assert "rematch" not in bo.parts["review-actions"] and "review-actions" not in screen.parts
        bo.ask("chat", text="<b>gg")
        assert "&lt;b&gt;gg" in own.until("gt;gg").parts["review-talk"]
        own.ask("review", value="close")
        own.until('id="table"')
        assert analysis.cancelled == [False]
        ann.owner.send(AskRematch())
        bo.until("Choose tickets"), screen.until(lambda _: 'id="review"' not in screen.html)
        assert soon(lambda: analysis.cancelled == [True])
        analysis.go_on.set()
        assert not [said for said in bo.heard + screen.heard if "record.ttr" in said]


def test_the_file_is_small_and_holds_no_link_no_markup_of_a_name_and_no_english():
    page = review_document(
        made_up_story("usa", (ODD_NAME, ' id="review-chart">', "Cy", "Di", "Ed"))
    )
    assert len(page.encode()) < CHAT_FILE_BYTES and "<img" not in page
    assert set(re.findall(r' (?:href|src)="(.)', page)) == {"#"} and "url(" not in page
    with speaking(Pseudo()):
        page = review_document(made_up_story(names=("가", "나")))
    page = re.sub(r"<(style|script)\b.*?</\1>", "", page, flags=re.DOTALL)
    said = re.findall(r'>([^<]*)<|(?:aria-label|title)="([^"]*)"', page)
    assert not untranslated(unescape(" ".join(map("".join, said))))


def test_an_empty_hand_is_said_to_be_so_or_the_row_above_would_pass_for_it():
    story = made_up_story()
    spells = re.findall(r'data-when="([^"]*)"[^>]*>no cards<', review_document(story))
    ends = [spell.split("-") for spell in " ".join(spells).split()]
    empty = {
        at
        for at, now in enumerate(story.replay.moments)
        for news in now.news
        if isinstance(news.event, Moved) and not now.state.players[news.event.seat].cards
    }
    assert empty and {at for a, b in ends for at in range(int(a), int(b) + 1)} == empty


def shows(page, story, note):
    """The board as it stood, with both moves on it."""
    assert note.text in page.inner_text("#review-words")
    owners = story.replay.moments[note.moment].state.owners
    built = {route for route, seat in enumerate(owners) if seat is not None}
    assert routes(page, "g:not([hidden]) > [data-trains]", "trains") == built
    for name, choice in (("played", note.played), ("better", note.better)):
        assert routes(page, f".track.{name}") == {choice.route} - {None}
        edges = page.eval_on_selector_all(f".track.{name} .outline", EDGES)
        assert edges == [INKS[name]] * (choice.route is not None)
        marked = page.locator(f"#review-cards .note-sign.{name}:visible").count()
        kept = isinstance(choice.action, Keep)
        assert marked == (len(choice.places) if kept else choice.route is None)


def routes(page, selector, name="route"):
    found = page.eval_on_selector_all(selector, f"all => all.map(it => it.dataset.{name})")
    return set(map(int, found))


@pytest.mark.full
def test_the_file_works_alone_by_mouse_keys_and_touch(visit, axe, tmp_path):
    story, file = made_up_story(), tmp_path / "review.html"
    save_review(story, file)
    mistakes = [note for note in story.notes if note.played]
    page = visit(file.as_uri(), offline=True)
    assert ODD_NAME in page.inner_text("#review-verdicts") and not page.locator("img").count()
    for note in mistakes:
        page.click(f"#mark-{note.key}")
        shows(page, story, note)
    assert axe(page) == []
    page.keyboard.press("End")
    assert "100%" in page.get_attribute("#review-slider", "aria-valuetext")
    for note in reversed(story.notes):
        page.keyboard.press("ArrowUp")
        assert note.text in page.inner_text("#review-words")
    box = page.locator("#plot .grid").first.bounding_box()
    quiet = next(at for at in range(20, 40) if not any(map(story.note_at, range(at - 2, at + 3))))
    page.mouse.click(box["x"] + box["width"] * quiet / story.last, box["y"] - 20)
    page.keyboard.press("ArrowRight")
    assert f"Move {quiet + 1} of" in page.inner_text("#review-words")
    phone = visit(file.as_uri(), PHONE, color_scheme="dark")
    phone.tap(f"#note-of-{mistakes[2].key}")
    shows(phone, story, mistakes[2])
    assert 0 <= round(phone.locator("#review-board").bounding_box()["y"]) < 340
    assert axe(phone) == []
    for device in (PHONE, PHONE_ON_ITS_SIDE, LAPTOP, TELEVISION):
        page.set_viewport_size(device["viewport"])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    preview = visit(file.as_uri(), java_script_enabled=False)
    assert f"Move {story.last} of" in preview.inner_text("#review-words")
    assert preview.is_visible("#curves") and not preview.locator("#trains g[hidden]").count()


@pytest.mark.full
def test_the_page_keeps_its_place_as_the_review_grows_and_downloads_it(visit, axe, monkeypatch):
    analysis, story = Analysis(monkeypatch, held=True), made_up_story()
    with replayed(story.replay) as url:
        page = visit(url)
        page.click("#open-review")
        page.wait_for_selector("#review-progress progress[value='0.5']")
        page.wait_for_selector("#review-details [aria-current]")
        page.keyboard.press("End")
        assert axe(page) == []
        analysis.go_on.set()
        page.wait_for_selector("#curves")
        assert f"Move {story.last} of" in page.inner_text("#review-words")
        note = next(note for note in story.notes if note.better and note.better.route)
        page.click(f"#note-of-{note.key}")
        shows(page, story, note)
        with page.expect_download() as download:
            page.keyboard.press("s")
        assert download.value.path().read_text(encoding="utf-8") == review_document(story)
        page.keyboard.press("Escape")
        page.wait_for_selector("#replay-controls")
        page.keyboard.press("a")
        page.wait_for_selector("#curves")
        assert len(analysis.jobs) == 1
