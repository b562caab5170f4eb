"""Decides from all the routes whether a repeated one is a second track or the way back."""

from collections.abc import Sequence
from dataclasses import replace

from engine.board import GREY
from engine.phrases import phrase, plural
from maps.faults import first_few, printable
from maps.importing.entries import RouteEntry
from maps.importing.tables import Findings


def single_tracks(routes: Sequence[RouteEntry], findings: Findings) -> list[RouteEntry]:
    """One entry for each track."""
    pairs: dict[frozenset[str], list[RouteEntry]] = {}
    for route in routes:
        pairs.setdefault(frozenset((route.a, route.b)), []).append(route)
    groups = list(pairs.values())
    mirrored = [group for group in groups if _is_mirrored(group)]
    # No board has doubles on most of its routes, with every one written the other way round.
    if 2 * len(mirrored) > len(groups):
        groups = _without_ways_back(groups, findings)
    elif mirrored:
        said = phrase(
            "These are listed in both directions, and most routes are not, so they were read as "
            "double routes: {routes}. If one is only the way back, remove that row.",
            routes=_names(mirrored),
        )
        findings.assume(said)
    repeated = [group for group in groups if len({route.origin.row for route in group}) > 1]
    if repeated := [group for group in repeated if not _is_mirrored(group)]:
        said = plural(
            "{count} route is listed more than once, and was read as a double: {routes}.",
            "{count} routes are listed more than once, and were read as doubles: {routes}.",
            len(repeated),
            routes=_names(repeated),
        )
        findings.assume(said)
    if uneven := [group for group in groups if len({route.length for route in group}) > 1]:
        said = phrase(
            "The tracks of these differ in length, which may be a slip: {routes}.",
            routes=_names(uneven),
        )
        findings.assume(said)
    # A row that is marked as a double may have its twin on another row, or stand for both.
    if alike := [g for g in groups if g[-1].tracks > len(g) and g[-1].colour not in ("", GREY)]:
        said = phrase(
            "These doubles give one colour, so both tracks have it: {routes}. For two, write "
            "red/blue.",
            routes=_names(alike),
        )
        findings.assume(said)
    return [
        track
        for group in groups
        for track in [*group, *[group[-1]] * (max(route.tracks for route in group) - len(group))]
    ]


def _directions(group: Sequence[RouteEntry]) -> tuple[list[RouteEntry], list[RouteEntry]]:
    """Those that run as the first does, and the others, turned round."""
    start = group[0].a
    back = [replace(route, a=route.b, b=route.a) for route in group if route.a != start]
    return [route for route in group if route.a == start], back


def _is_mirrored(group: Sequence[RouteEntry]) -> bool:
    there, back = _directions(group)
    return sorted((r.length, r.colour) for r in there) == sorted((r.length, r.colour) for r in back)


def _without_ways_back(
    groups: list[list[RouteEntry]], findings: Findings
) -> list[list[RouteEntry]]:
    findings.assume(
        phrase("Routes are listed in both directions, so the way back is no second track.")
    )
    kept, one_way = [], []
    for group in groups:
        there, back = _directions(group)
        kept.append(there)
        if not back:
            one_way.append(group)
        elif not _is_mirrored(group):
            findings.fault(
                back[0].origin,
                phrase(
                    "This way back differs from the way there, at {place}.", place=there[0].origin
                ),
                phrase("Give both the same length, colour and number of rows."),
            )
    if one_way:
        findings.assume(
            phrase("These have no way back, and were kept: {routes}.", routes=_names(one_way))
        )
    return kept


def _names(groups: Sequence[Sequence[RouteEntry]]) -> str:
    return first_few(
        phrase("{a} - {b}", a=printable(group[0].a), b=printable(group[0].b)) for group in groups
    )
