"""The review on the full screen."""

import re

import pytest

from p2p_ttr.client.language import shown, speaking
from p2p_ttr.client.standings import winners_text
from p2p_ttr.ui.screen.game.replay import ReplayPage
from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.surface import in_ascii
from p2p_ttr.ui.theme import Theme
from tests.processes import TINY_MAP
from tests.pseudo_language import Pseudo, untranslated
from tests.review.made_up import PRELUDE, RECORD, Analysis, made_up_story
from tests.ui.screen.players import guest, host, hurried
from tests.ui.web.guests import soon


class Desk:
    """The shell of a replay whose review is open."""

    def __init__(self, story, size=(80, 24), **theme):
        self.theme, self.size = Theme(**theme), size
        self.page = ReplayPage(self, story.replay)
        self.press("a")

    def post(self, callback):
        callback()

    def work(self, job, done):
        done(job())

    def press(self, *keys):
        for key in keys:
            self.page.touched()
            self.page.key(key)
        return self

    def canvas(self):
        self.page._viewer.map_view.fit(*self.size)
        self.page.draw(canvas := Canvas(*self.size))
        return canvas

    @property
    def text(self):
        return "\n".join(self.canvas().text())

    def ready(self):
        soon(lambda: self.page._review._watch.status.done)
        return self


def test_what_is_ready_shows_under_a_bar_and_leaving_cancels(monkeypatch):
    analysis, desk = Analysis(monkeypatch, held=True), Desk(made_up_story())
    soon(lambda: "50%  Working out the chances" in desk.text)
    assert "Not ready yet" in desk.text and re.search("Won by|Lost by", desk.text)
    assert "once it is ready" in desk.press("s").text
    assert "Move 0 of" in desk.press("escape").text and analysis.cancelled == [True]
    analysis.go_on.set()
    desk.press("a").ready().press("escape", "a")
    assert "was the favourite" in desk.text and len(analysis.jobs) == 2


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)])
def test_a_click_on_a_mark_shows_both_moves_on_the_board_as_it_stood(size, monkeypatch):
    _, story = Analysis(monkeypatch), made_up_story()
    mistakes, seen = [note for note in story.notes if note.played], []
    desk = Desk(story, size).ready()
    plot = desk.text.partition("? mistake")[0].splitlines()[:-1]
    for x, y in sorted((m.start(), y) for y, it in enumerate(plot) for m in re.finditer(r"\?", it)):
        desk.canvas().click(x, y)
        seen.append(desk.text)
        desk.press("escape")
    assert len(seen) == len(mistakes) == 4
    for note, text in zip(mistakes, seen, strict=True):
        board, _, words = text.partition(note.text)
        assert "✗  Played: " in words and "✓  Better: " in words
        for sign, choice in (("✗", note.played), ("✓", note.better)):
            assert choice.route is None or sign in board
    assert re.search(r"Face up .*✓  deck", seen[-1])


def test_the_keys_reach_every_line_and_every_key_moment(monkeypatch):
    _, story = Analysis(monkeypatch), made_up_story(names=("Ann", "Bo", "Cy", "Di"))
    desk = Desk(story).ready()
    listed = "\n".join(desk.press("down").text for _ in range(40))
    for player in story.players:
        assert player.unspent[:60] in listed and player.luck[:60] in listed
    desk.press("enter", "end", "up")
    for note in reversed(story.notes):
        assert note.text[:50] in desk.text
        desk.press("up")


def test_the_last_move_is_told_before_who_wins(monkeypatch):
    _, story = Analysis(monkeypatch), made_up_story()
    told = " ".join(Desk(story, (200, 60)).ready().press("enter", "end").text.split())
    move, won = (
        story.replay.moments[-1].news[-1].text,
        winners_text(story.replay.result, story.replay.names),
    )
    assert f"{shown(move)} {shown(won)}" in told


def test_no_english_is_left_and_ascii_is_ascii(monkeypatch):
    _, story = Analysis(monkeypatch), made_up_story(names=("가", "나"))
    keys = ("down", "enter", "home", *["down"] * (len(story.notes) + 1))
    with speaking(Pseudo()):
        desk = Desk(story, (200, 60)).ready()
        # The map's own letters stand for colours.
        words = (re.sub(r"\d[a-z]+", "", desk.press(key).text) for key in keys)
        assert untranslated(" ".join(words)) <= {"Enter", "Esc"}
    desk = Desk(made_up_story(), ascii_only=True).ready()
    assert not [c for key in keys for c in in_ascii(desk.press(key).text) if not c.isascii()]


@pytest.mark.full
def test_the_command_opens_at_the_review_and_saves_it(tmp_path):
    prelude = f"{PRELUDE}import os; os.chdir({str(tmp_path)!r})"
    with hurried("review", RECORD, prelude=prelude, home=tmp_path) as mina:
        mina.see("s save")
        mina.click(r"\?(?! mistake)")
        mina.see("Played: ")
        mina.press("s")
        mina.see("Saved as")
        mina.send("q")
        assert mina.finish() == 0
    (page,) = tmp_path.glob("ttr-review-*.html")
    assert "Played: " in page.read_text(encoding="utf-8")


@pytest.mark.full
def test_chat_and_a_rematch_go_on_while_the_review_is_worked_out(tmp_path):
    held = f"{PRELUDE}import time; job.reviews = lambda *_: time.sleep(1000)"
    auto = "--auto", "easy"
    flags = "--map", TINY_MAP, "--players", 2, *auto
    with host(tmp_path, *flags, prelude=held) as mina, guest(tmp_path, mina, *auto) as ada:
        mina.see("a review")
        mina.press("a")
        mina.see("Counting the points")
        mina.press("/"), mina.type("gg"), mina.press("enter")
        ada.see("Mina: gg")
        ada.press("r")
        mina.see("Rematch asked by Ada")
        mina.press("r")
        mina.gone("Chances of winning")
