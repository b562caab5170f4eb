"""A finished review as the JSON of `review --json`."""

from engine import Action, View
from engine.notation import Json, action_json
from p2p_ttr.review.model import Mistake, Review
from p2p_ttr.review.replay import Replay


def review_json(replay: Replay, review: Review) -> Json:
    curve = [{"step": point.step, "chances": list(point.chances)} for point in review.curve]
    players = [_player(replay, review, seat) for seat in range(len(replay.names))]
    return {"curve": curve, "players": players}


def _player(replay: Replay, review: Review, seat: int) -> Json:
    luck = review.luck_of(seat)
    return {
        "name": replay.names[seat],
        "luck": luck and luck.total,
        "mistakes": [_mistake(replay, mistake) for mistake in review.mistakes_of(seat)],
        **({"left_out": True} if seat in review.left_out else {}),
    }


def _mistake(replay: Replay, mistake: Mistake) -> Json:
    def move(action: Action) -> Json:
        before = replay.moments[mistake.moment]
        holding = before.holdings[mistake.seat]
        assert holding
        return action_json(View(before.state, mistake.seat, holding), action)

    return {
        "step": mistake.step,
        "played": move(mistake.played),
        "better": move(mistake.better),
        "cost": mistake.cost,
        "error": mistake.error,
    }
