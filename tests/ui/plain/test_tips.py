from p2p_ttr.client.tips.topics import BASICS, TITLES
from tests.ui.plain.process import ONLY_HERE, Person, run


def test_a_newcomer_types_what_the_first_game_says(tmp_path):
    with Person(tmp_path, "--name", "Ada", *ONLY_HERE) as ada:
        ada.hear("New to Ticket to Ride.*Type: learn")
        ada.type("learn", "")
        while command := ada.hear(r"\. Type: (.*)|ttr.* join --plain")[1]:
            ada.type(command)
        assert "Not " not in ada.heard and "Ada wins" in ada.heard
        assert all(ada.heard.count(f"Tip. {TITLES[topic]}:") == 1 for topic in BASICS)
    lines = ["tips maybe", "all", "tips off", "draw deck", "tips on"]
    _, said = run(tmp_path, "solo", "--map", "nordic-countries", "--seed", 1, lines=lines)
    assert "Type tips on, or tips off." in said and "Tip. The goal" not in said
    assert "Tip. " in said.partition("Tips are off.")[2].partition("Tips are on.")[2]
