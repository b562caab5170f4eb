"""Typed reading of a map's tables, which notes each fault and carries on."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from wcwidth import wcswidth

from engine.phrases import phrase, series
from maps import limits
from maps.faults import Fault, MapError, nearest, quoted, suggestion
from maps.names import Names, cells, fold, is_plain_text, tidy
from maps.outline import Outline, Path

Word = TypeVar("Word", bound=str)
Kind = Literal["city", "place", "district", "edition"]
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]+)?")


class Report:
    """The faults found so far in one text."""

    def __init__(self, text: str) -> None:
        self._outline = Outline(text)
        self._faults: list[Fault] = []

    def add(self, path: Path, problem: str, advice: str) -> None:
        self._faults.append(Fault(self._outline.line(path), problem, advice))
        if len(self._faults) >= limits.FAULTS:
            last = Fault(
                0, phrase("Checking stopped here."), phrase("Mend these faults and check again.")
            )
            raise MapError([*self._sorted(), last])

    def raise_any(self) -> None:
        if self._faults:
            raise MapError(self._sorted())

    def _sorted(self) -> list[Fault]:
        return sorted(dict.fromkeys(self._faults), key=lambda fault: fault.line)


def keyword(word: str) -> str:
    key = fold(word).replace("-", "_").replace(" ", "_")
    return "colour" if key == "color" else key


def _no_such(kind: Kind, name: str) -> str:
    return {
        "city": phrase("There is no city {name}.", name=name),
        "place": phrase("There is no city or country {name}.", name=name),
        "district": phrase("There is no district {name}.", name=name),
        "edition": phrase("There is no edition {name}.", name=name),
    }[kind]


class Section:
    """A TOML table or list. A getter that meets a fault notes it and gives a stand-in.

    A getter with no default needs its key. `sound` says whether all reads went well.
    """

    def __init__(
        self,
        report: Report,
        path: Path,
        values: dict[str, object] | list[object],
        spelling: Callable[[str], str] = keyword,
    ) -> None:
        self.report = report
        self.path = path
        self.sound = True
        self._asked: dict[str | int, None] = {}
        self._entries: dict[str | int, tuple[str | int, object]] = {}
        if isinstance(values, list):
            self._entries = {index: (index, value) for index, value in enumerate(values)}
            return
        for written, value in values.items():
            if spelling(written) in self._entries:
                report.add(
                    (*path, written),
                    phrase("{name} is given twice.", name=quoted(written)),
                    phrase("Keep one."),
                )
            self._entries[spelling(written)] = (written, value)

    def __contains__(self, key: str) -> bool:
        self._asked[key] = None
        return key in self._entries

    def __iter__(self) -> Iterator[str | int]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def raw(self, key: str | int) -> object:
        self._asked[key] = None
        return self._entries.get(key, (key, None))[1]

    def unquoted(self, key: str | int) -> object:
        """For a key that takes no text: a number, true or false may stand in quotes."""
        value = self.raw(key)
        if not isinstance(value, str):
            return value
        if _NUMBER.fullmatch(word := fold(value)):
            return float(word) if "." in word else int(word)
        return {"true": True, "false": False}.get(word, value)

    def fault(self, key: str | int | None, problem: str, advice: str) -> None:
        self.sound = False
        written = (self._entries[key][0],) if key is not None and key in self._entries else ()
        self.report.add((*self.path, *written), problem, advice)

    def allow(self, keys: Iterable[str]) -> None:
        """For keys that are read after `refuse_other_keys`."""
        self._asked.update(dict.fromkeys(keys))

    def refuse_other_keys(self, hints: Mapping[str, str] | None = None) -> None:
        """`hints` has advice for keys that are natural guesses, and no misspellings."""
        known = [str(key) for key in self._asked]
        for key, (written, _) in self._entries.items():
            if key not in self._asked:
                advice = (hints or {}).get(str(key)) or suggestion(str(key), known)
                if key in ("cities", "routes", "tickets"):
                    advice = phrase("Move it above the first [heading] of the file.")
                problem = phrase("{name} means nothing here.", name=quoted(written))
                self.report.add((*self.path, written), problem, advice)

    def whole(self, key: str | int, low: int, high: int, default: int | None = None) -> int:
        value = self.unquoted(key)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is int and low <= value <= high:
            return value
        self._expected(
            key, phrase("a whole number from {low} to {high}", low=low, high=high), default
        )
        return low if default is None else default

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self.unquoted(key)
        if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high:
            return float(value)
        self._expected(key, phrase("a number from {low} to {high}", low=low, high=high), default)
        return low if default is None else default

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.unquoted(key)
        if isinstance(value, bool):
            return value
        self._expected(key, phrase("true or false"), default)
        return default

    def place(self, key: str, default: str | None = None) -> str:
        """The name of a city or a country."""
        return self.name(key, default, limits.PLACE_NAME)

    def name(self, key: str | int, default: str | None = None, most: int = limits.NAME) -> str:
        value = self.raw(key)
        if type(value) is int:
            value = str(value)
        if isinstance(value, str):
            return self.checked_name(key, value, most)
        self._expected(key, phrase("a name in quotes"), default)
        return default or ""

    def checked_name(self, key: str | int, written: str, most: int = limits.NAME) -> str:
        """`written`, which stands at `key`, made tidy; or "" if it can't be a name."""
        name = tidy(written)
        if not is_plain_text(unspaced := written.replace(" ", "")) or wcswidth(unspaced) < 0:
            problem = phrase("{name} has a control or invisible character.", name=quoted(written))
            self.fault(key, problem, phrase("Type the name again with ordinary letters."))
        elif not 0 < len(name) <= most or not cells(name):
            problem = phrase("{name} can't be a name.", name=quoted(written))
            self.fault(key, problem, phrase("Use 1 to {most} characters.", most=most))
        else:
            return name
        return ""

    def choice(
        self,
        key: str | int,
        choices: Sequence[Word],
        default: Word | None = None,
        spelling: Callable[[str], str] = keyword,
    ) -> Word:
        value = self.raw(key)
        word = spelling(value) if isinstance(value, str) else None
        for choice in choices:
            if choice == word:
                return choice
        if word is None:
            wanted = phrase("one of {choices}, in quotes", choices=series(choices))
            self._expected(key, wanted, default)
        else:
            self.fault(
                key,
                phrase("{key} can't be {value}.", key=self._label(key), value=quoted(value)),
                suggestion(word, choices),
            )
        return default or choices[0]

    def known(self, key: str | int, written: str, names: Names, kind: Kind, advice: str) -> str:
        """The one of `names` that `written` means. The stand-in is the nearest one, or ""."""
        found = names.find(written)
        if written and not found:
            found = nearest(written, names)
            problem = _no_such(kind, quoted(written))
            self.fault(key, problem, suggestion(found, [found]) if found else advice)
        return found or ""

    def stand_in_count(self, key: str, default: int) -> int:
        """How many cards replace one: 0 for never, or else at least two."""
        count = self.whole(key, 0, limits.STAND_INS, default)
        if count == 1:
            self.fault(
                key,
                phrase("{key} can't be 1.", key=quoted(key)),
                phrase("Write 2 or more, or leave it out."),
            )
        return count

    def table(self, key: str | int, spelling: Callable[[str], str] = keyword) -> "Section":
        value = self.raw(key)
        if isinstance(value, dict):
            return Section(self.report, (*self.path, self._entries[key][0]), value, spelling)
        self._expected(key, phrase("a table: {{ key = value, ... }}"), {})
        return self._nothing()

    def named(self, key: str, most: int, spelling: Callable[[str], str]) -> "Section":
        """A table whose keys are names that the map chooses."""
        table = self.table(key, spelling)
        return table if self._within(key, len(table), most) else self._nothing()

    def items(self, key: str, most: int, *, needed: bool = False) -> "Section":
        value = self.raw(key)
        if not isinstance(value, list):
            self._expected(key, phrase("a list: [ ... ]"), None if needed else [])
        elif needed and not value:
            self.fault(
                key,
                phrase("{key} is empty.", key=self._label(key)),
                phrase("Add at least one entry."),
            )
        elif self._within(key, len(value), most):
            return Section(self.report, (*self.path, self._entries[key][0]), value)
        return self._nothing()

    def tables(self) -> Iterator["Section"]:
        """Each entry that is a table."""
        for key, (_, value) in self._entries.items():
            entry = self.table(key)
            if isinstance(value, dict):
                yield entry

    def _within(self, key: str, count: int, most: int) -> bool:
        if count > most:
            problem = phrase("{key} has {count} entries.", key=self._label(key), count=count)
            self.fault(key, problem, phrase("The limit is {most}: remove some.", most=most))
        return count <= most

    def _nothing(self) -> "Section":
        return Section(self.report, self.path, {})

    def _label(self, key: str | int) -> str:
        if isinstance(key, str):
            return quoted(key)
        return phrase("An entry of {key}", key=quoted(self.path[-1]))

    def _expected(self, key: str | int, wanted: str, default: object) -> None:
        if key in self._entries:
            problem = phrase(
                "{key} can't be {value}.", key=self._label(key), value=quoted(self.raw(key))
            )
            self.fault(key, problem, phrase("Write {wanted}.", wanted=wanted))
        elif default is None:
            self.fault(
                key,
                phrase("{key} is missing.", key=self._label(key)),
                phrase("Add it, as {wanted}.", wanted=wanted),
            )
