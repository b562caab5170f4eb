"""Reads the older encodings in which Excel saves CSV, where only one of them makes sense."""

import re
from contextlib import suppress

_LATIN = "À-ÖØ-öø-ÿŒœŠšŽž"
# An encoding, its name for people, and what shows that a text was not written in it.
_CODE_PAGES = (
    ("euc_kr", "EUC-KR", r"[^\x00-\x7f가-힣·]|[a-z][가-힣]|[가-힣][a-z]"),
    (
        "cp932",
        "Shift JIS",
        r"[^\x00-\x7f\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]|[a-z][^\x00-\x7f]|[^\x00-\x7f][a-z]",
    ),
    (
        "cp1252",
        "Windows-1252",
        rf"[^\x00-\x7f{_LATIN}‘’“”–—°\xa0]|[^\x00-\x7f]{{3}}|(?<![A-Za-z])[^\x00-\x7f]{{2}}(?![A-Za-z])",
    ),
)


def only_reading(data: bytes) -> tuple[str, str] | None:
    """The text and the name of its encoding; None if it could be in none of them, or in two."""
    readings = []
    for encoding, name, misread in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            if not re.search(misread, text := data.decode(encoding)):
                readings.append((text, name))
    return readings[0] if len(readings) == 1 else None
