import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = Path(__file__).parent.parent / "docs" / "python.md"


def test_the_examples_run():
    result = doctest.testfile(str(PAGE), module_relative=False)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("package", ["engine", "maps", "p2p_ttr.bots"])
def test_the_public_names_and_no_others_have_a_row(package):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {package}\n")[1].split("\n## ")[0]
    assert sorted(re.findall(r"(?m)^\| `(\w+)`", section)) == sorted(import_module(package).__all__)
