from itertools import product

import pytest

from engine import Claim, Draw, Keep, Pass, Station, Tickets, Tunnel
from engine.events import LastRound, Moved, Reshuffled, RowWiped, TunnelTried
from maps import load_map
from p2p_ttr.client.changes import Changes
from p2p_ttr.client.language import shown, speaking
from p2p_ttr.client.news import NEWS_KEPT, EventReader, NewsLog, latest_first
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.wording import event_text, two_draws
from tests.engine.staging import cards, route_id, staged
from tests.pseudo_language import Pseudo, untranslated

BOARD = load_map("europe").board
TUNNEL, ROUTE = route_id(BOARD, "Barcelona", "Pamplona"), route_id(BOARD, "Brest", "Paris")
PAY = cards(red=1, wild=1)
MOVES = {
    Draw(): "drew from the deck.",
    Claim(ROUTE, PAY): "claimed Brest - Paris with 1 red and 1 wild.",
    Claim(TUNNEL, PAY): "tried the tunnel Barcelona - Pamplona with 1 red and 1 wild.",
    Tickets(): "drew tickets.",
    Keep((0,)): "kept 1 ticket.",
    Keep((0, 1)): "kept 2 tickets.",
    Tunnel(PAY): "paid 1 red and 1 wild more and built Barcelona - Pamplona.",
    Tunnel(): "gave up on Barcelona - Pamplona.",
    Station("Wien", PAY): "built a station in Wien with 1 red and 1 wild.",
    Pass(): "passed.",
}
EVENTS = {
    **{Moved(0, move): f"WHO {text}" for move, text in MOVES.items()},
    Moved(0, Draw(1), "orange"): "WHO took an orange.",
    TunnelTried(0, TUNNEL, ("red", "blue"), 1): "The tunnel shows red and blue: 1 more to pay.",
    TunnelTried(0, TUNNEL, (), 0): "The tunnel shows no cards. WHO built it.",
    RowWiped(("wild",) * 3): "Too many wilds: the face-up cards were replaced.",
    Reshuffled(9): "The 9 discards were shuffled into a new deck.",
    LastRound(0): "Last round! WHO ran low on trains: everyone has one more turn.",
}


def left_in_english(text):
    with speaking(Pseudo()):
        return untranslated(shown(text)) - {"Ada"}


@pytest.mark.parametrize("name", [None, "Ada"])
def test_every_event_is_a_sentence_that_translates(name):
    for event, expected in EVENTS.items():
        text = event_text(BOARD, event, name, getattr(event, "card", ""), BOARD.routes[TUNNEL])
        assert text == expected.replace("WHO", name or "You")
        assert left_in_english(text) == set()


@pytest.mark.parametrize(("name", "known"), [(None, True), ("Ada", True), ("Ada", False)])
def test_two_draws_name_the_cards_that_the_reader_knows_in_their_order(name, known):
    for blind in product([True, False], repeat=2):
        pairs = zip(("green", "blue"), blind, strict=True)
        drawn = tuple(card if known or not hidden else "" for card, hidden in pairs)
        text = two_draws(name, drawn, blind)
        named = [word for word in text.rstrip(".").split() if word in ("green", "blue")]
        assert (named, "deck" in text) == ([card for card in drawn if card], any(blind))
        assert text.startswith(name or "You")
        assert left_in_english(text) == set()


def test_a_blind_card_is_news_for_its_own_seat_only():
    table = staged()
    table.draw_two()
    reader = EventReader(table.board, ["Ada", "Bo"])
    logged = list(reader.read(table.state, table.game.holdings))
    assert list(reader.read(table.state, table.game.holdings)) == []
    for seat, card, text in [
        (0, "black", "You drew 2 black from the deck."),
        (1, "", "Ada drew 2 from the deck."),
        (None, "", "Ada drew 2 from the deck."),
    ]:
        news = [item.for_seat(seat) for item in logged]
        assert (news[-1].card, next(latest_first(news)).text) == (card, text)


def test_a_blind_draw_is_told_once_its_card_has_come():
    table = staged()
    reader = EventReader(table.board, ["Ada", "Bo"])
    list(reader.read(table.state, table.game.holdings))
    table.game.apply(0, Draw())
    assert list(reader.read(table.state, table.game.holdings)) == []
    table.dealer.serve(table.game)
    assert [item.own.card for item in reader.read(table.state, table.game.holdings)] == ["black"]


def test_a_full_log_drops_its_oldest_and_still_tells_what_is_new():
    log = NewsLog()
    for _ in range(NEWS_KEPT):
        log.notice("old")
    before = Snapshot(news=tuple(item.public for item in log.items))
    log.chat("Ada", "new", 0)
    now = Snapshot(news=tuple(item.public for item in log.items))
    assert (len(now.news), [item.text for item in Changes(before, now).news]) == (
        NEWS_KEPT,
        ["new"],
    )
