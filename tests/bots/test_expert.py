import random
from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest

from engine import Claim, Tickets, View
from engine.state import Phase
from maps import load_map, parse_map
from p2p_ttr import bots
from p2p_ttr.bots.expert import search
from p2p_ttr.bots.expert.candidates import candidates
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.expert.guessing import TicketOdds
from p2p_ttr.bots.expert.known import known_game, only_own
from p2p_ttr.bots.expert.opening import begin, opening_of
from p2p_ttr.bots.expert.policy import play_out
from p2p_ttr.bots.expert.tables import tables_of
from tests.bots.playing import decisions, new_game, odd_board, play
from tests.maps.samples import EDITIONS, ten_times_usa

NEW_YORK = load_map("new-york").board


def _views(board, seats, seed, every):
    game, dealer = new_game(board, seats, seed)
    for number, (view, _) in enumerate(decisions(game, dealer, ["normal"] * seats, seed)):
        if number % every == 0 or view.state.tunnel:
            yield game, view


def _check_playouts(board, seats, seed, every):
    rng, tables = random.Random(seed), tables_of(board)
    for _, view in _views(board, seats, seed, every):
        assert set(candidates(view)) <= set(view.legal)
        action = rng.choice([None, *view.legal])
        game = Futures(view.state, only_own(view), seed).guessed(0).copy()
        begin(game, opening_of(tables, view.state, view.seat, action))
        play_out(game)
        for seat in game.seats:
            assert min(seat.hand) >= 0 and sum(seat.hand) == seat.cards
            assert (
                seat.pieces == board.rules.pieces - sum(tables.length[n] for n in seat.links) >= 0
            )
            assert len({tables.ends[link] for link in seat.links}) == len(seat.links)
            assert seat.stations >= 0
        tickets = [ticket for seat in game.seats for ticket in seat.tickets]
        assert len(set(tickets)) == len(tickets)
        assert all(game.taken.count(link) <= tables.tracks[link] for link in game.taken)


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_playouts_keep_the_rules_on_every_board(name, edition):
    board = load_map(name, edition).board
    _check_playouts(board, min(4, board.rules.max_players), 1, 31)


@pytest.mark.parametrize("seed", range(40))
def test_playouts_keep_the_rules_on_odd_maps(seed):
    _check_playouts(odd_board(seed), 2 + seed % 2, seed, 13)


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_a_finished_game_is_scored_as_the_engine_scores_it(name, edition):
    game = play(load_map(name, edition).board, ["normal"] * 2, 4)
    totals = known_game(game.state, game.holdings).totals()
    assert [round(total) for total in totals] == [score.total for score in game.outcome.scores]


def test_a_guess_keeps_all_that_the_seat_has_seen():
    for _, view in _views(load_map("europe").board, 3, 2, 37):
        futures, kinds = Futures(view.state, only_own(view), 1), tables_of(view.board).kinds
        for sample in range(3):
            seats = futures.guessed(sample).seats
            assert seats[view.seat].tickets == view.holding.tickets
            for seat, player in zip(seats, view.state.players, strict=True):
                assert (sum(seat.hand), len(seat.tickets)) == (player.cards, player.tickets)
                assert len(seat.offer) == player.offered
                assert all(seat.hand[kinds[kind]] >= n for kind, n in player.shown.items())
            for kind, number in kinds.items():
                held = sum(seat.hand[number] for seat in seats)
                assert held + view.state.row.count(kind) <= view.board.rules.cards[kind]


def test_a_rivals_routes_give_its_tickets_away():
    board, hits, chance = load_map("usa").board, [], []
    for seed in range(4):
        game = play(board, ["normal"] * 2, seed)
        odds, held = TicketOdds(tables_of(board), game.state, 0), game.holdings[0].tickets
        rng = random.Random(seed)
        hits += [ticket in held for _ in range(10) for ticket in odds.guess(rng, [])]
        chance.append(len(held) / len(board.tickets))
    assert mean(hits) > 4 * mean(chance)


def test_a_sample_is_the_same_whatever_was_played_before_it():
    _, view = next(islice(_views(NEW_YORK, 2, 1, 9), 1, None))
    first, second = (Futures(view.state, only_own(view), "a") for _ in range(2))
    forwards = [first.totals(sample, view.seat, view.legal[0]) for sample in range(8)]
    for action in view.legal:
        second.totals(3, view.seat, action)
    backwards = [second.totals(sample, view.seat, view.legal[0]) for sample in range(7, -1, -1)]
    assert forwards == backwards[::-1]
    assert len({tuple(totals) for totals in forwards}) > 4


def test_the_search_changes_moves_and_uses_nothing_but_the_view_and_the_seed():
    changed = 0
    for _, view in _views(NEW_YORK, 2, 3, 3):
        action = search.move(view, 1, work=0.1)
        # A copy of the board shares no cache with it.
        copy = View(replace(view.state, board=replace(NEW_YORK)), view.seat, view.holding)
        assert action in view.legal and action == search.move(copy, 1, work=0.1)
        changed += action != bots.choose("hard", view, 1)
    assert changed


def test_a_move_that_only_chance_favours_does_not_replace_that_of_hard(monkeypatch):
    rng = random.Random(1)

    def noise(self, sample, seat, action):
        self.turns += 50
        return [rng.gauss(0, 10), 0.0]

    monkeypatch.setattr(Futures, "totals", noise)
    views = [view for _, view in _views(NEW_YORK, 2, 3, 1) if view.state.phase is Phase.TURN]
    same = [search.move(view, 1) == bots.choose("hard", view, 1) for view in views]
    assert mean(same) > 0.7


@pytest.mark.parametrize("kind", [Claim, Tickets])
def test_a_move_that_is_clearly_better_is_found_through_the_noise(monkeypatch, kind):
    rng = random.Random(1)

    def totals(self, sample, seat, action):
        self.turns += 20
        return [rng.gauss(6 * (action == best), 5) * (n == seat) for n in range(2)]

    monkeypatch.setattr(Futures, "totals", totals)
    found = []
    for _, view in _views(NEW_YORK, 2, 3, 1):
        if others := [action for action in candidates(view)[1:] if isinstance(action, kind)]:
            best = others[-1]
            found.append(search.move(view, 1) == best)
    assert len(found) > 8 and mean(found) > 0.85


def test_a_map_too_large_to_search_gets_the_move_of_hard_at_once(monkeypatch):
    game, dealer = new_game(parse_map(ten_times_usa()).board, 3, 1)
    dealer.serve(game)
    monkeypatch.setattr(search, "Futures", None)
    assert bots.choose("expert", game.view(0), 1) == bots.choose("hard", game.view(0), 1)


@pytest.mark.full
def test_expert_outscores_hard():
    lead = 0
    for seed in range(16):
        game, dealer = new_game(NEW_YORK, 2, seed // 2)
        dealer.serve(game)
        while not game.outcome:
            view = game.view(game.deciders[0])
            ours = view.seat == seed % 2
            game.apply(
                view.seat, search.move(view, 1, 0.1) if ours else bots.choose("hard", view, 1)
            )
            dealer.serve(game)
        lead += game.outcome.scores[seed % 2].total - game.outcome.scores[1 - seed % 2].total
    assert lead > 16
