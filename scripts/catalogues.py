"""Keeps the catalogues in step with the source. It needs Babel.

catalogues.py              updates every .po file, and compiles it
catalogues.py de           the same, and starts a catalogue for a new language
catalogues.py --missing    lists what has no translation, and changes nothing
"""

import argparse
import ast
import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from engine.board import COLOURS, GREY, WILD  # noqa: E402
from engine.scoring import LONGEST_BONUS, MANDALA_BONUS, MOST_TICKETS_BONUS, TIE_BREAKS  # noqa: E402
from maps import built_in_maps, load_map  # noqa: E402
from maps.lesson import lesson_map  # noqa: E402
from p2p_ttr.bots import LEVELS  # noqa: E402
from p2p_ttr.client.wording import one_card  # noqa: E402

FOLDER = ROOT / "p2p_ttr" / "catalogues"
_PACKAGES = ("engine", "maps", "p2p_ttr")
_KEYWORDS: dict[str, Any] = {
    "phrase": (1,), "tr": (1,), "plural": (1, 2), "trn": (1, 2), "term": ((1, "c"), 2),
}  # fmt: skip
_BONUSES = (
    LONGEST_BONUS,
    MOST_TICKETS_BONUS,
    MANDALA_BONUS,
    "attractions",
    "districts",
    "unbuilt stations",
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_Call = tuple[int, str, tuple[str, ...], list[str]]  # as Babel wants it


class Source(NamedTuple):
    text: str
    many: str = ""
    context: str = ""


def sources() -> dict[Source, str]:
    """Every message, with the first file that has it."""
    found = {Source(word, context=kind): "" for kind, word in _terms()}
    methods: Any = [("**.py", _python_calls), ("**/templates/**", _template_calls)]
    for top in _PACKAGES:
        for file, _, texts, _, context in extract_from_dir(ROOT / top, methods, keywords=_KEYWORDS):
            text, many = (texts, "") if isinstance(texts, str) else texts
            found.setdefault(Source(text, many, context or ""), f"{top}/{file}")
    # gettext has one entry for a message that is also the singular of another.
    counted = {Source(source.text) for source in found if source.many}
    return {source: file for source, file in found.items() if source not in counted}


def _python_calls(file: IO[bytes], *_: object, **__: object) -> Iterator[_Call]:
    """Babel's own reader goes by tokens, and on Python 3.11 loses calls inside f-strings."""
    for call in ast.walk(ast.parse(file.read())):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            texts = [it.value if isinstance(it, ast.Constant) else None for it in call.args]
            yield from _literal(call.lineno, call.func.id, texts)


def _template_calls(file: IO[bytes], *_: object, **__: object) -> Iterator[_Call]:
    for call in Environment().parse(file.read().decode()).find_all(nodes.Call):
        texts = [it.value if isinstance(it, nodes.Const) else None for it in call.args]
        yield from _literal(call.lineno, getattr(call.node, "name", ""), texts)


def _literal(line: int, function: str, arguments: Sequence[object]) -> Iterator[_Call]:
    if wanted := len(_KEYWORDS.get(function, ())):
        texts = tuple(it for it in arguments[:wanted] if isinstance(it, str))
        if len(texts) == wanted:
            yield line, function, texts, []


def _terms() -> Iterator[tuple[str, str]]:
    """The words that reach `term` from data."""
    kinds = {
        "this language": ["English"],
        "colour": [*COLOURS, GREY, WILD],
        "one card": [str(one_card(card)) for card in (*COLOURS, WILD)],
        "level": LEVELS,
        "bonus": _BONUSES,
        "tie-break": [words for words, _ in TIE_BREAKS.values()],
        "file": ["journal", "record"],
        "month": _MONTHS,
    }
    yield from ((kind, word) for kind, words in kinds.items() for word in words)
    for game_map in [*map(load_map, built_in_maps()), lesson_map()]:
        board = game_map.board
        yield "piece", board.rules.piece_name
        yield from (("map", name) for name in (board.title, *game_map.editions))
        yield from (("city", name) for name in board.places)


def catalogue_files() -> list[Path]:
    return sorted(FOLDER.glob("*.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def translations(message: Message | None) -> tuple[str, ...]:
    """One for each plural form; none if any is missing or in doubt."""
    if message is None or message.fuzzy:
        return ()
    forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
    return forms if all(forms) else ()


def missing(catalogue: Catalog, wanted: dict[Source, str]) -> list[Source]:
    return [it for it in wanted if not translations(catalogue.get(it.text, it.context or None))]


def update(catalogue: Catalog, wanted: dict[Source, str]) -> None:
    """Adds what is new and drops what is gone. Nothing is guessed from a similar message."""
    template = Catalog(creation_date=catalogue.creation_date)
    for text, many, context in wanted:
        template.add((text, many) if many else text, context=context or None)
    catalogue.update(template, no_fuzzy_matching=True)
    for message in catalogue:
        message.flags &= {"fuzzy"}


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def write(catalogue: Catalog, path: Path) -> None:
    """Sorted, unwrapped and with no line numbers, so that it changes only where messages do."""
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("new", nargs="?", metavar="CODE")
    parser.add_argument("--missing", action="store_true")
    args = parser.parse_args()
    wanted, lacking = sources(), 0
    if args.new and not (path := FOLDER / f"{args.new}.po").exists():
        write(Catalog(args.new, project="ttr-peer", header_comment="", fuzzy=False), path)
    for path in catalogue_files():
        catalogue = read(path)
        absent = missing(catalogue, wanted)
        if args.missing:
            for source in absent:
                print(path.stem, wanted[source] or source.context, repr(source.text), sep="\t")
        else:
            update(catalogue, wanted)
            write(catalogue, path)
        print(f"{path.name} lacks {len(absent)} of {len(wanted)} messages", file=sys.stderr)
        lacking += len(absent)
    return int(args.missing and lacking > 0)


if __name__ == "__main__":
    sys.exit(main())
