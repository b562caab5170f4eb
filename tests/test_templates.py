"""Every template in the source can be extracted, and has the places that its call fills."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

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
    return _place_fault(texts, {keyword.arg for keyword in call.keywords})


def _place_fault(texts, keywords):
    places = {it[1] for text in texts for it in Formatter().parse(text)} - {None}
    counted = {"count"} if len(texts) == 2 else set()
    if places | counted != keywords | counted:
        return "other places than keywords"
    return None


def page_faults(source):
    for call in Environment().parse(source).find_all(nodes.Call):
        if forms := TEMPLATES.get(getattr(call.node, "name", "")):
            texts = [it.value for it in call.args[:forms] if isinstance(it, nodes.Const)]
            if len(call.args) != 2 * forms - 1 or len(texts) != forms or call.dyn_kwargs:
                yield call.lineno, "no literal template"
            elif fault := _place_fault(texts, {keyword.key for keyword in call.kwargs}):
                yield call.lineno, fault


def bare_words(source):
    """Those that a reader would meet, and that no translation reaches."""
    data = Environment().parse(source).find_all(nodes.TemplateData)
    html = re.sub(r"<!doctype.*?>", "", " ".join(it.data for it in data))
    said = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', html)
    said += re.findall(r">([^<>=]*)<", html)
    return re.findall(r"[A-Za-z]{2,}", " ".join(said))


def test_the_page_has_no_faulty_template_and_no_bare_word():
    files = list((ROOT / "p2p_ttr").rglob("*.html"))
    sources = {file.relative_to(ROOT): file.read_text(encoding="utf-8") for file in files}
    found = [
        (file, fault)
        for file, source in sources.items()
        for fault in (*page_faults(source), *bare_words(source))
    ]
    assert files and found == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("{{ tr(text) }}", "no literal template"),
        ('{{ tr("Won by " ~ name) }}', "no literal template"),
        ('{{ tr("{a} won.") }}', "other places than keywords"),
        (
            '{% macro m() %}{{ trn("{a}", "{b}", 2, a=1) }}{% endmacro %}',
            "other places than keywords",
        ),
    ],
)
def test_a_faulty_template_in_a_page_is_found(source, fault):
    assert list(page_faults(source)) == [(1, fault)]


def test_a_bare_word_in_a_page_is_found():
    assert bare_words('<p class="x" title="Hint">Won {{ tr("Lost") }}</p>') == ["Hint", "Won"]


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
