"""What a program written against the first release can call. Additions pass."""

import pytest

from tests.released import engine_games, interface
from tests.released.pins import as_json, assert_kept, load


def without_additions(old, new, where):
    """Cuts the lists that may grow at their end back to their old length."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    kept = {key: without_additions(old.get(key), new[key], f"{where}.{key}") for key in new}
    for key in {"fields", "items", "arguments"} & old.keys() & new.keys():
        kept[key] = new[key][: len(old[key])]
    if "arguments" in old:
        added = new["arguments"][len(old["arguments"]) :]
        assert set(added) <= {"?", "*"}, f"{where} needs another argument"
    if "parameters" in old and "parameters" in new:
        added = [each for each in new["parameters"] if each not in old["parameters"]]
        assert all("=" in each for each in added), f"{where} needs {added}"
        count = sum(not each.startswith("*") for each in old["parameters"])
        named = [each for each in old["parameters"][count:] if each in new["parameters"]]
        kept["parameters"] = new["parameters"][:count] + named
    return kept


def assert_only_added(old, new):
    assert_kept(old, without_additions(old, as_json(new), ""))


def test_the_public_names_keep_their_signatures_and_fields():
    assert_only_added(load("names.json"), interface.public_names())


def test_the_commands_keep_their_flags():
    assert_only_added(load("commands.json"), interface.command_line())


@pytest.mark.parametrize("edition", engine_games.EDITIONS)
def test_seeded_games_keep_their_digests_moves_and_refusals(edition):
    assert_kept(load("engine.json.xz")[edition], as_json(engine_games.play(edition)))


def test_additions_to_a_class_pass():
    old = {"fields": ["a", "b"], "parameters": ["a", "b=1", "*c=2"]}
    assert_only_added(old, {"fields": [*"abd"], "parameters": ["a", "b=1", "d=0", "*e=0", "*c=2"]})


@pytest.mark.parametrize(
    "change",
    [
        {"fields": ["b", "a"]},
        {"fields": ["a"]},
        {"parameters": ["a", "d=0", "b=1", "*c=2"]},
        {"parameters": ["a", "b=2", "*c=2"]},
        {"parameters": ["a", "b=1"]},
        {"parameters": ["a", "b=1", "*c=2", "*d"]},
    ],
)
def test_other_changes_to_a_class_fail(change):
    old = {"fields": ["a", "b"], "parameters": ["a", "b=1", "*c=2"]}
    with pytest.raises(AssertionError):
        assert_only_added(old, old | change)
