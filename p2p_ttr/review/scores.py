"""The scores of the saved games, one by one and over an evening."""

from collections.abc import Sequence
from dataclasses import replace

from p2p_ttr.client.standings import Result
from p2p_ttr.client.tally import Tally
from p2p_ttr.errors import Failure
from p2p_ttr.review.replay import verified
from p2p_ttr.store.games import SavedGame
from p2p_ttr.store.scores import Scores, keep_scores


def scores_of(game: str, result: Result) -> Scores:
    totals = tuple(score.total for score in result.outcome.scores)
    return Scores(game, result.names, totals, tuple(result.outcome.winners))


def with_scores(game: SavedGame) -> SavedGame:
    """Those of a finished game that were never kept are worked out from its record, once."""
    if game.scores or not game.finished or game.left:
        return game
    try:
        scores = scores_of(game.id, verified(game.record)[1])
    except Failure:
        return game
    keep_scores(game.record.parent, scores)
    return replace(game, names=scores.names, scores=scores)


def tally_of(saved: Sequence[SavedGame], last: str = "") -> Tally:
    """Over the game with that id, by default the latest to be scored, and those that led to it.

    `saved` is as `saved_games` gives it.
    """
    ends = (game for game in saved if game.id == last or not last)
    game = next((game for game in map(with_scores, ends) if game.scores), None)
    evening: dict[str, SavedGame] = {}
    while game and game.id not in evening:
        evening[game.id] = game
        game = _game_before(game, saved)
    tally = Tally()
    for game in reversed(evening.values()):
        if game.scores:
            tally = tally.after(game.names, game.scores.totals, game.scores.winners)
    return tally


def _game_before(game: SavedGame, saved: Sequence[SavedGame]) -> SavedGame | None:
    earlier = [each for each in saved if each.id == game.after]
    if game.after is None:
        # A header of protocol 1 names no game before it, but laptops keep their links' keys.
        older = (each for each in saved if each.modified < game.modified and each.id != game.id)
        earlier = [each for each in older if each.links & game.links]
    scored = (each for each in map(with_scores, earlier) if each.scores)
    return next(scored, earlier[0] if earlier else None)
