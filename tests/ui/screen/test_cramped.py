"""What must stay in sight when panels compete for room."""

import re

import pytest

from engine import Draw
from engine.board import COLOURS
from engine.events import Moved
from maps import built_in_maps
from p2p_ttr.catalogues import catalogue
from p2p_ttr.client.language import speaking
from p2p_ttr.client.news import News, Tone
from p2p_ttr.ui.screen.game.tickets import ticket_line
from p2p_ttr.ui.screen.log_panel import log_lines
from tests.ui.screen.bench import Bench, my_turn, narrated

SIZES = [(79, 24), (80, 24), (119, 30), (120, 35), (180, 50)]


def chat(text):
    return News(9999, Tone.CHAT, text, "Ada", 1)


@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize("name", built_in_maps())
def test_my_hand_is_in_sight_beside_any_offer(name, size):
    bench = Bench(name, size=size)
    for kind, count in bench.page.model.view.hand.items():
        assert re.search(f"({kind} ?| {bench.theme.letter(kind)})×{count}", bench.text)
    bench.hold(**dict.fromkeys([*bench.board.colours, "wild"], 2))
    assert "Hand" in bench.text
    assert re.search("(wild ?|@)×?2", bench.text)


def test_a_dialog_leaves_the_cards_in_my_hand_their_names():
    bench = Bench("new-york", size=(120, 35))
    assert re.search("red +orange +green +blue +pink +black +wild", bench.text)


def test_a_large_hand_shares_a_line_with_the_row():
    bench = Bench("usa", 6, (120, 33))
    bench.play_until(my_turn())
    bench.hold(**dict.fromkeys(COLOURS[:6], 2))
    assert re.search(r"Take .* deck \d+ .* Hand red×2 orange×2", bench.text)


def test_six_players_have_names_on_the_smallest_screen():
    bench = Bench("usa", 6)
    bench.play_until(my_turn(200))
    figures = r" \d+p \d+t"
    names = ("►Mina", " Ada", " G:김", " Wolf", " S:さ", " Bo")
    assert re.search("".join(rf"{name}\w*{figures}" for name in names), bench.text)


def test_a_turns_two_draws_are_one_sentence_and_no_card_is_lost():
    bench = Bench("usa", 2)
    bench.play_until(my_turn(120))
    feed = narrated(bench)
    lines = [line[1].text for line in log_lines(feed, 200, 999, bench.theme)]
    drawn = [i for i in feed if isinstance(i.event, Moved) and isinstance(i.event.action, Draw)]
    assert len(feed) - len(lines) > len(drawn) / 3
    cards = re.compile(rf"\ban? ({'|'.join(COLOURS)}|wild)")
    told = re.sub(r"(?:took|drew) 2 (\w+)", r"a \1 a \1", " ".join(lines))
    assert cards.findall(told) == cards.findall(" ".join(item.text for item in feed))


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ((0, "red"), (1, "orange"), "took a red and an orange"),
        ((None, ""), (None, ""), "drew 2 from the deck"),
        ((0, "orange"), (0, "orange"), "took 2 orange"),
        ((0, "red"), (None, ""), "took a red and drew from the deck"),
        ((None, "red"), (None, "wild"), "drew a red and a wild from the deck"),
    ],
)
def test_two_draws_are_joined_whatever_the_name(first, second, both):
    name = "An drew took"
    feed = [
        News(
            0, Tone.GAME, "", name, 1, Moved(1, Draw(slot), "" if slot is None else card), card=card
        )
        for slot, card in (first, second)
    ]
    (line,) = log_lines(feed, 80, 9, Bench().theme)
    assert line[1].text == f"{name} {both}."


@pytest.mark.parametrize(("name", "size"), [*(("new-york", s) for s in SIZES), ("usa", SIZES[-1])])
def test_chat_shows_in_the_last_round_and_beside_the_score(name, size):
    bench = Bench(name, 4, size)
    bench.play_until(lambda game: game.state.turns_left)
    bench.publish(news=narrated(bench))
    assert "LAST ROUND! Still to play" in bench.text
    bench.publish(news=(*narrated(bench), chat("so soon?")))
    assert "LAST ROUND!" in bench.text
    assert bench.text.count("Ada: so soon?") == 1
    bench.play_until(lambda _: False)
    bench.publish(news=(*narrated(bench), chat("again?")), rematch=("Ada",))
    assert bench.text.count("Ada: again?") == 1
    assert "Rematch asked by Ada." in bench.text


def test_a_shortened_ticket_keeps_a_katakana_name_that_fits_at_half_width():
    bench = Bench("new-york")
    ticket = next(
        it
        for it in bench.board.tickets
        if {it.goals[0].a, it.goals[0].b} == {"Brooklyn", "Empire State Building"}
    )
    bench.play_until(my_turn())
    bench.game.holdings[0].tickets = [ticket.id]
    bench.publish()
    with speaking(catalogue("ja")):
        line = "".join(span.text for span in ticket_line(bench.page.model, 0, 40))
    assert "ﾌﾞﾙｯｸﾘﾝ" in line
    assert "ｴﾝﾊﾟｲｱ" in line
