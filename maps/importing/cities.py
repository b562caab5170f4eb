"""Matches the names in routes and tickets with each other, and with a list of cities."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TypeVar

from engine.phrases import phrase
from maps import limits
from maps.faults import first_few, nearest, printable, quoted
from maps.importing.entries import CityEntry, RouteEntry, TicketEntry
from maps.importing.tables import Findings
from maps.names import Names, fold, tidy

_Entry = TypeVar("_Entry", RouteEntry, TicketEntry)
_ALIKE = 0.83  # one letter in a name of six


class Cities:
    """Those that the routes touch. `listed` gives their positions, ids and spelling."""

    def __init__(
        self, listed: Sequence[CityEntry], routes: Sequence[RouteEntry], findings: Findings
    ) -> None:
        self._findings = findings
        self._listed = self._without_repeats(listed)
        self._ids = {c.key: tidy(c.name) for c in listed if c.key and c.key not in self._listed}
        ends = [end for route in routes for end in (route.a, route.b)]
        if listed and not self._ids and all(e.isdecimal() and e not in self._listed for e in ends):
            first = int("0" not in ends)
            self._ids = {str(number): tidy(city.name) for number, city in enumerate(listed, first)}
            findings.assume(
                phrase(
                    "Routes name cities by their places in the list, counted from {first}.",
                    first=first,
                )
            )
        self._names = Names(self._listed)
        self._spellings = self._usual_spellings(ends)
        touched: dict[str, CityEntry] = {}
        for route in routes:
            for written in (route.a, route.b):
                name = self._name(written)
                city = self._listed.get(name) or CityEntry(route.origin, name)
                touched.setdefault(fold(name), city)
            if len(touched) > limits.CITIES:
                problem = phrase("The map has more than {most} cities.", most=limits.CITIES)
                findings.fault(route.origin, problem, phrase("Make the map smaller."))
                findings.raise_any()
        self.entries = sorted(touched.values(), key=lambda city: fold(city.name))
        self._names = Names(city.name for city in self.entries)
        self._check(Counter(map(self._name, ends)))

    def respelled(self, entry: _Entry) -> _Entry:
        return replace(entry, a=self._name(entry.a), b=self._name(entry.b))

    def _name(self, written: str) -> str:
        usual = self._spellings.get(_letters(written), written)
        return self._ids.get(written) or self._names.find(usual) or tidy(usual)

    def _usual_spellings(self, ends: Sequence[str]) -> dict[str, str]:
        """Of those that differ only in case, spaces and stops: the listed one, or the commonest."""
        usual: dict[str, str] = {}
        counts = Counter(map(tidy, ends))
        for name in (*self._listed, *sorted(counts, key=lambda name: -counts[name])):
            usual.setdefault(_letters(name), name)
        if others := [name for name in counts if fold(usual[_letters(name)]) != fold(name)]:
            meanings = first_few(
                phrase(
                    "{written} as {meant}",
                    written=quoted(name),
                    meant=quoted(usual[_letters(name)]),
                )
                for name in others
            )
            self._findings.assume(
                phrase("Names were spelled in two ways: it read {meanings}.", meanings=meanings)
            )
        return usual

    def _without_repeats(self, listed: Sequence[CityEntry]) -> dict[str, CityEntry]:
        cities: dict[str, CityEntry] = {}
        for city in listed:
            first = cities.setdefault(fold(city.name), city)
            if not first.spot:
                cities[fold(city.name)] = city
            elif city.spot and city.spot != first.spot:
                said = phrase(
                    "{name} is listed again at another position. The first was kept.",
                    name=quoted(city.name),
                )
                self._findings.assume(said, city.origin)
        return {tidy(city.name): replace(city, name=tidy(city.name)) for city in cities.values()}

    def _check(self, routes_at: Counter[str]) -> None:
        unused = [name for name in self._listed if name not in routes_at]
        doubts = []
        for city in self.entries:
            if city.name in self._listed:
                continue
            if meant := nearest(city.name, unused[: limits.CITIES]):
                problem = phrase("There is no city {name}.", name=quoted(city.name))
                self._findings.fault(
                    city.origin, problem, phrase('Did you mean "{name}"?', name=printable(meant))
                )
            elif twin := _look_alike(city.name, routes_at):
                doubts.append(
                    phrase("{others} and {last}", others=quoted(city.name), last=quoted(twin))
                )
        if doubts:
            said = phrase(
                "These were kept as different cities, but may be slips: {names}.",
                names=first_few(doubts),
            )
            self._findings.assume(said)
        if unused:
            said = phrase(
                "These have no route, and were left out: {cities}.",
                cities=first_few(map(printable, unused)),
            )
            self._findings.assume(said)


@lru_cache(maxsize=limits.CITIES)
def _plain(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))


def _letters(name: str) -> str:
    return re.sub(r"(?<!\d)[\s._,'’-]+|[\s._,'’-]+(?!\d)", "", fold(name)) or name


def _look_alike(name: str, routes_at: Counter[str]) -> str:
    """A busier city of which this name may be a misspelling."""
    if any(map(str.isdigit, name)):
        return ""
    rank = routes_at[name], name
    for other, count in routes_at.items():
        if (count, other) > rank and _plain(other)[:1] == _plain(name)[:1]:
            if _plain(other) == _plain(name):
                return other
            if rank[0] > 2 or abs(len(other) - len(name)) > 1:
                continue
            matcher = SequenceMatcher(None, name, other)
            if matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE:
                return other
    return ""
