"""The word `language`."""

from engine.phrases import series
from p2p_ttr.catalogues import named
from p2p_ttr.client.language import language, tr
from p2p_ttr.ui.languages import keyboard_languages, language_names
from p2p_ttr.ui.plain.questions import folded


def language_answer(line: str) -> str:
    """Empty if the line is about something else."""
    word, _, wish = folded(line).partition(" ")
    if word != "language":
        return ""
    if code := named(wish):
        keyboard_languages.choose(code)
        return tr("Language: {name}.", name=language().name)
    words = series(f"language {code} ({name})" for code, name in language_names().items())
    return tr("Type one of: {words}.", words=words)
