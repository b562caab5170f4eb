"""Undoes what keyboards, word processors and chats do to TOML."""

import re

from maps.file_kinds import without_fence
from maps.outline import STRING_OR_COMMENT

_SIGNS = str.maketrans(
    dict(zip("，、．＝｛｝［］－−０１２３４５６７８９", ",,.={}[]--0123456789", strict=True))
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\ufeff", "")
)
_CURLY = r"""[“”„＂] [^"“”＂\n]*+ ["“”＂]? | ‘ [^‘"\n]{0,200} ’ (?!\w)"""
_TEXT = re.compile(f"({STRING_OR_COMMENT} | {_CURLY})", re.VERBOSE | re.DOTALL)
_FLAG = re.compile(r"=[ \t]*+(?:True|TRUE|False|FALSE)\b")


def as_meant(text: str) -> str:
    """Lines keep their numbers, and valid TOML stays as it is, unless a string holds a fence."""
    parts = _TEXT.split(without_fence(text))
    parts[0::2] = map(_plain_signs, parts[0::2])
    parts[1::2] = map(_straight_quotes, parts[1::2])
    return "".join(parts)


def _plain_signs(between: str) -> str:
    return _FLAG.sub(lambda flag: flag[0].lower(), between.translate(_SIGNS))


def _straight_quotes(written: str) -> str:
    is_curly = written[0] not in "\"'#" and len(written) > 1 and written[-1] in '"“”＂’'
    return f'"{written[1:-1]}"' if is_curly else written
