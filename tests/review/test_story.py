"""The sentences say what the data does, and no more."""

from dataclasses import replace

import pytest

from engine import Claim, Draw, Keep, Pass, Station, Tickets, Tunnel
from engine.scoring import with_redealt
from p2p_ttr.catalogues import catalogue
from p2p_ttr.client.language import shown, speaking
from p2p_ttr.review.model import Chance, CurvePoint, Loss, Luck, LuckyEvent, Mistake, Stage
from p2p_ttr.review.story import NoteKind, Story
from p2p_ttr.review.story.chances import Chances
from tests.pseudo_language import Pseudo, untranslated
from tests.review.made_up import made_up_story, up_to

NAMES = ("가", "나")


def scored(totals, winners=(0,), tie_break="", **review):
    """Seat 0 and seat 1 differ in their route points alone, and nothing befell them."""
    story = made_up_story(names=NAMES)
    result = story.replay.result
    first = result.outcome.scores[0]
    scores = tuple(replace(first, total=total, route_points=total) for total in totals)
    outcome = replace(result.outcome, scores=scores, winners=winners, tie_break=tie_break)
    found = replace(story.review, **{"facts": (), "luck": (), "mistakes": (), **review})
    return Story(replace(story.replay, result=replace(result, outcome=outcome)), found)


def headlines(story):
    return [player.headline.text for player in sorted(story.players, key=lambda it: it.seat)]


def mistake(cost):
    return Mistake(1, 0, 5, Draw(), Tickets(), cost, 1.6)


def luck(*points):
    return tuple(Luck(s, (LuckyEvent(Chance.OFFER, 0, 0, it),)) for s, it in enumerate(points))


def all_said(story):
    said = [story.chances.summary, story.chances.doubt, *story.chances.lines]
    for player in story.players:
        said += [player.headline.text, *(it for stage in Stage for it in player.told(stage))]
    said += [text for note in story.notes for text in note.choices_text]
    return [getattr(each, "text", each) for each in said]


def with_every_loss(story):
    """For the first ticket that failed."""
    facts = next(facts for facts in story.review.facts if facts.failed)
    ways = [(loss, 1 - facts.seat) for loss in Loss] + [(Loss.CUT_OFF, facts.seat)]
    failed = tuple(replace(facts.failed[0], loss=loss, by=by, moment=9) for loss, by in ways)
    return Story(story.replay, replace(story.review, facts=(replace(facts, failed=failed),)))


def with_a_failed_ticket():
    stories = (made_up_story(names=NAMES, seed=seed) for seed in range(1, 30))
    return next(it for it in stories if any(facts.failed for facts in it.review.facts))


def with_every_move():
    story = made_up_story("europe", NAMES)
    moments = story.replay.moments
    at = next(n for n, each in enumerate(moments) if each.state.tunnel)
    pay = (("red", 1),)
    moves = Draw(), Draw(0), Claim(0, pay), Tickets(), Pass(), Tunnel(pay), Station("Paris", pay)
    found = [Mistake(moments[at].state.turn, 0, at, it, Tunnel(), 5.0, 1.0) for it in moves]
    keeper = next(seat for seat, held in enumerate(moments[0].holdings) if held.offer)
    found.append(Mistake(keeper, 0, 0, Keep((0, 1)), Keep((1, 2)), 5.0, 1.0))
    return Story(story.replay, replace(story.review, mistakes=tuple(found)))


@pytest.mark.parametrize(
    ("review", "cause"),
    [
        ({}, "가 scored 12 points more from routes."),
        ({"mistakes": (mistake(3.9),)}, "가 scored 12 points more from routes."),
        ({"luck": luck(1.0, -4.9)}, "가 scored 12 points more from routes."),
        ({"luck": luck(1.0, -5.2)}, "Luck was about 6 points worse than 가's."),
        (
            {"mistakes": (mistake(4.0), mistake(7.4)), "luck": luck(1.0, -5.2)},
            "Move 6 was a mistake that cost about 7 points, give or take 2. "
            "Better: draw new tickets.",
        ),
    ],
)
def test_a_loser_is_told_the_largest_cause_that_was_worth_much_of_the_margin(review, cause):
    assert headlines(scored((42, 30), **review)) == [
        "Won by 12 points. Scored 12 points more than 나 from routes.",
        f"Lost by 12 points. {cause}",
    ]


def test_a_win_is_put_down_to_luck_only_if_that_covers_the_margin():
    assert "Luck" not in headlines(scored((35, 30), luck=luck(4.0, 0.0)))[0]
    lucky = headlines(scored((35, 30), luck=luck(4.0, -2.0)))[0]
    assert lucky == "Won by 5 points. Luck was about 6 points better than 나's."


def test_ties_and_a_seat_that_could_not_win():
    assert headlines(scored((30, 30), (0, 1))) == ["Shared the win."] * 2
    assert headlines(scored((30, 30), (1,), "longest path")) == [
        "Lost on the tie-break: longest path.",
        "Won on the tie-break: longest path.",
    ]
    story = scored((42, 30))
    result = story.replay.result
    outcome = with_redealt(result.outcome, [0], story.replay.board.rules)
    barred = Story(replace(story.replay, result=replace(result, outcome=outcome)), story.review)
    assert all(text.startswith("가 could not win.") for text in headlines(barred))


def test_only_a_rivals_claim_is_called_a_cut_and_names_them():
    story = with_every_loss(with_a_failed_ticket())
    notes = [note for note in story.notes if note.kind in (NoteKind.CUT_OFF, NoteKind.FAILED)]
    rival = NAMES[1 - notes[0].seat]
    assert len({note.text for note in notes}) == len(Loss) + 1
    assert [rival in note.text for note in notes] == [it.kind is NoteKind.CUT_OFF for it in notes]
    assert notes[0].text.startswith(f"{rival} cut off") and "at move 9." in notes[0].text
    assert notes[0].text.endswith(f"{notes[0].points // 2} instead of +{-notes[0].points // 2}.")


def test_each_kind_of_move_is_worded_and_knows_its_place_on_the_board():
    keep, *notes = (note for note in with_every_move().notes if note.played)
    assert len({note.played.text for note in notes}) == len(notes)
    assert [note.played.site for note in notes if note.played.route is None] == [None] * 4 + [
        "Paris"
    ]
    assert (keep.played.places, keep.better.places) == ({0}, {2})


def test_the_parts_of_a_score_add_up_to_it():
    for player in (*with_a_failed_ticket().players, *made_up_story("europe", NAMES).players):
        assert sum(part.points for part in player.score_parts) == player.total


def test_no_clear_mistake_is_said_only_of_a_seat_that_was_judged():
    story = scored((42, 30), mistakes=(mistake(9.0),))
    assert [player.no_mistake for player in story.players] == ["No clear mistake.", ""]
    early = Story(story.replay, up_to(story.review, Stage.MISTAKES))
    left_out = Story(story.replay, replace(story.review, left_out=(0,)))
    assert not any(player.no_mistake for player in (*early.players, *left_out.players))
    assert ["not revealed" in player.left_out for player in left_out.players] == [True, False]


@pytest.mark.parametrize(
    ("shares", "summary"),
    [
        ((0.6, 0.7, 0.8, 1), "가 was the favourite from the first turn."),
        ((0.6, 0.4, 0.8, 1), "가 was the favourite from move 20 on."),
        ((0.5, 0.7, 0.8, 1), "가 was the favourite from move 10 on."),
        ((0.6, 0.7, 0.8, 0.5), "The win was shared."),
        ((0.6, 0.7, 0.8, 0), "나 came out ahead only at the very end."),
    ],
)
def test_the_curve_in_a_sentence(shares, summary):
    points = [CurvePoint(0, 10 * n, (it, 1 - it), (0.1, 0.1)) for n, it in enumerate(shares)]
    chances = Chances(points, NAMES, 0)
    assert chances.summary == summary
    assert chances.plotted(0, 5) == pytest.approx(
        [sum(shares[:2]) / 2 + it for it in (-0.2, 0, 0.2)]
    )
    assert chances.text_at(20) == "가 80%, 나 20%"


def test_only_the_result_is_called_certain():
    chances = Chances([CurvePoint(0, at, (1.0, 0.0), (0.0, 0.0)) for at in (5, 9)], NAMES, 0)
    assert [chances.text_at(at) for at in (8, 9)] == ["가 >99%, 나 <1%", "가 100%, 나 0%"]


@pytest.mark.parametrize("language", [Pseudo(), catalogue("ko"), catalogue("ja")])
def test_no_english_is_left(language):
    stories = with_every_move(), with_every_loss(with_a_failed_ticket())
    with speaking(language):
        assert not untranslated(" ".join(shown(it) for story in stories for it in all_said(story)))
