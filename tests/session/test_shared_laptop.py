"""`--also`, `--no-seat`, autopilot, nudges and the clock, as a script meets them."""

import pytest

from tests.processes import TINY_MAP, agreed_result, eager


def test_one_laptop_serves_and_two_people_share_another(room):
    ann = room.host("Ann", "--no-seat", "--players", 3, "--also", "Ed")
    bo = room.join("Bo", ann.address, "--also", "Cy")
    started = bo.expect("started")
    assert (started["players"], started["seat"], started["seats"]) == (
        ["Ed", "Bo", "Cy"],
        1,
        [1, 2],
    )
    assert ann.expect("started")["seats"] == [0]

    first = bo.turn()
    assert first["view"]["seat"] == 1
    for line, why in [
        ({**eager(first), "seat": 2}, "no open `turn`"),
        ({"type": "nudge", "seat": 0}, "Nobody at this laptop has seat 0"),
        ({"type": "chat", "text": "Hi", "seat": "Cy"}, "one of the `seats`"),
        ({"type": "autopilot"}, "or null"),
        ({"type": "autopilot", "level": "best"}, "easy"),
        ({"type": "retire", "name": "Cy"}, "plays at this laptop"),
    ]:
        bo.send(line)
        bo.expect("refused", why)
    bo.send({"type": "chat", "text": "Hi", "seat": 2})
    ann.expect("chat", name="Cy")
    bo.send({"type": "nudge", "seat": 2})
    ann.expect("notice", "Cy nudges you")
    bo.send({"type": "nudge"})
    bo.expect("refused", "just been nudged")

    bo.drop_turn()
    bo.send({"type": "autopilot", "level": "easy"})
    bo.expect("turn_closed", id=first["id"])
    second = bo.turn()
    assert second["view"]["seat"] == 2
    assert second["view"]["offered_ids"] != first["view"]["offered_ids"]
    ann.expect("notice", "A bot plays for Bo")
    bo.send({"type": "autopilot", "level": None, "seat": 1})
    ann.expect("notice", "Bo is playing again")
    bo.send({"type": "autopilot", "level": "easy", "seat": 1})
    ann.expect("notice", "A bot plays for Bo")
    bo.play(lambda turn: {**eager(turn), "seat": turn["view"]["seat"], "turn": turn["id"]})
    ann.play()
    result = agreed_result(ann, bo)
    assert [each["name"] for each in result["autopilot"]] == ["Bo"]
    assert {turn["view"]["seat"] for turn in bo.said("turn")[1:]} == {2}


def test_the_clock_moves_for_a_script_that_then_steps_out(room):
    ann = room.start("Ann", "solo", "--map", TINY_MAP, "--seed", 1, "--clock", 5)
    first = ann.expect("turn")
    assert 0 < first["seconds"] <= 5
    ann.expect("turn_closed", id=first["id"])
    ann.expect("notice", "Time is up")
    ann.expect("turn")
    ann.send({"type": "autopilot", "level": "easy"})
    ann.process.stdin.close()
    assert ann.expect("result")["autopilot"][0]["turns"] > 1
    assert ann.finish() == 0


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (("solo", "--also", " ANN "), "Two people at this laptop are called ANN"),
        (("host", "--players", 2, "--also", "Bo", "--bots", 1), "too few for 2 people"),
    ],
)
def test_people_who_do_not_fit_are_refused(room, flags, why):
    room.start("Ann", *flags).fails(2, why)
