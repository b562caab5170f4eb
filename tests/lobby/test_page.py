"""The lobby's part of docs/protocol.md against the code."""

import re
from pathlib import Path

from p2p_ttr.lobby.refusals import Code
from p2p_ttr.wire import lobby_messages, lobby_messages_1
from p2p_ttr.wire.codec import Wire

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
FIELDS, CODES = PAGE.split("### The lobby's fields")[1].split("\n## ")[0].split("| Code |")


def test_the_page_lists_the_fields_of_every_structure():
    rows = re.findall(r"^\| `(\w+)`( of 1|) \|([^|]*)\|", FIELDS, re.MULTILINE)
    listed = {(name, old): tuple(re.findall(r"`(\w+)`", fields)) for name, old, fields in rows}
    assert listed == {
        (kind.__struct_config__.tag, old): kind.__struct_fields__
        for module, old in ((lobby_messages, ""), (lobby_messages_1, " of 1"))
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Wire) and kind.__module__ == module.__name__
    }


def test_the_page_lists_every_code():
    cells = re.findall(r"^\|([^|]*)\|", CODES, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", "".join(cells))) == sorted(Code)
