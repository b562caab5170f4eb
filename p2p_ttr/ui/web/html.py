"""HTML from the files in templates/. Every value is escaped, and every phrase translated."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from engine.phrases import Phrase, listing, series, term
from p2p_ttr.client.language import language, shown, tr, trn
from p2p_ttr.ui.languages import language_names
from p2p_ttr.ui.phones import qr
from p2p_ttr.ui.picture import STYLES
from p2p_ttr.ui.times import day_and_time

# For each theme, the media query under which dark.css applies.
_DARK_WHEN = {"system": "(prefers-color-scheme: dark)", "light": "not all", "dark": "all"}

_environment = Environment(
    loader=PackageLoader("p2p_ttr.ui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: shown(value) if isinstance(value, Phrase) else value,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(
    tr=tr, trn=trn, term=term, listing=listing, series=series, day_and_time=day_and_time
)
_environment.globals.update(qr_path=qr.svg_path, qr_side=lambda url: len(qr.modules(url)))
_environment.globals.update(language=language, language_names=language_names)
_environment.globals.update(board_styles=STYLES, dark_when=_DARK_WHEN)


def unindented(html: Markup) -> Markup:
    """Indentation would be a fifth of every update."""
    return Markup("\n".join(filter(None, map(str.strip, str.split(html, "\n")))))


def render(template: str, /, **values: object) -> Markup:
    return Markup(_environment.get_template(template).render(values))
