"""Every template in the source can be extracted, and has the places that its call fills."""

import ast
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[1]
TEMPLATES = {"phrase": 1, "tr": 1, "plural": 2, "trn": 2}
PASSES_TEMPLATES_ON = ROOT / "p2p_ttr" / "client" / "language.py"


def faults(source):
    tree = ast.parse(source)
    functions = (
        it
        for it in ast.walk(tree)
        if isinstance(it, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    )
    bodies = ([it.body] if isinstance(it, ast.Lambda) else it.body for it in functions)
    run_later = {node for body in bodies for statement in body for node in ast.walk(statement)}
    for call in ast.walk(tree):
        name = getattr(call.func, "id", "") if isinstance(call, ast.Call) else ""
        if name in ("tr", "trn", "shown") and call not in run_later:
            yield call.lineno, "translated at import"
        if name in TEMPLATES and (fault := _template_fault(call, TEMPLATES[name])):
            yield call.lineno, fault


def _template_fault(call, forms):
    texts = [getattr(it, "value", None) for it in call.args[:forms]]
    if len(call.args) != 2 * forms - 1 or not all(isinstance(it, str) for it in texts):
        return "no literal template"
    places = {it[1] for text in texts for it in Formatter().parse(text)} - {None}
    counted = {"count"} if forms == 2 else set()
    if places | counted != {keyword.arg for keyword in call.keywords} | counted:
        return "other places than keywords"
    return None


def test_the_source_has_no_faulty_template():
    files = [it for top in ("engine", "maps", "p2p_ttr") for it in (ROOT / top).rglob("*.py")]
    files.remove(PASSES_TEMPLATES_ON)
    found = [
        f"{file.relative_to(ROOT)}:{line}: {fault}"
        for file in files
        for line, fault in faults(file.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('phrase(f"{a} won.")', "no literal template"),
        ("phrase(text)", "no literal template"),
        ('plural("a card", "a card" + "s", 2)', "no literal template"),
        ('phrase("{a} won.")', "other places than keywords"),
        ('phrase("Won.", a=1)', "other places than keywords"),
        ('phrase("{a.name} won.", a=a)', "other places than keywords"),
        ('phrase("{a} won.", **values)', "other places than keywords"),
        ('plural("{a} card", "{b} cards", 2, a=1)', "other places than keywords"),
        ('TITLE = tr("Won")', "translated at import"),
        ('def show(title=tr("Won")): pass', "translated at import"),
    ],
)
def test_a_faulty_template_is_found(source, fault):
    assert list(faults(source)) == [(1, fault)]
