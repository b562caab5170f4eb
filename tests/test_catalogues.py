"""The translations fit their messages, and the compiled catalogues fit the translations."""

import io
import re
from string import Formatter

import catalogues
import pytest

from engine.phrases import phrase, term
from maps import load_map
from p2p_ttr.catalogues import catalogue, codes
from p2p_ttr.catalogues.particles import PARTICLES
from p2p_ttr.client.describe import pieces_text, price_of
from p2p_ttr.client.language import shown, speaking, tr

FILES = catalogues.catalogue_files()
# A particle that has two forms, straight after a place: alone, or as its pair.
BARE_PARTICLE = re.compile(r"\}['\"`”]?(이|가|을|를|은|는|과|와|으로|로)(?![가-힣(])")
PAIRED_PARTICLE = re.compile(rf"(\S*?)({'|'.join(map(re.escape, PARTICLES))})")
# These hold our own words or a number. Names may be in any script, so they take no particle.
KOREAN_PLACES = {
    *("cards", "colour", "cost", "count", "drawn", "offered", "order", "points", "price"),
    *("taken", "what"),
}


def places(template):
    return {field[1:] for field in Formatter().parse(template) if field[1] is not None}


def misfits(message):
    """A form may leave out what the English singular does, and adds nothing."""
    sources = [places(it) for it in (message.id if message.pluralizable else [message.id])]
    least, most = set.intersection(*sources), set.union(*sources)
    forms = catalogues.translations(message)
    if len(forms) == 1:
        least = sources[-1]
    return [form for form in forms if not least <= places(form) <= most]


def particle_faults(text):
    paired = (re.search(r"\{(\w+)\}$", before) for before, _ in PAIRED_PARTICLE.findall(text))
    return BARE_PARTICLE.findall(text) + [
        place and place[1] for place in paired if not place or place[1] not in KOREAN_PLACES
    ]


@pytest.fixture(scope="module", params=FILES, ids=lambda path: path.stem)
def written(request):
    return request.param, catalogues.read(request.param)


def test_each_file_is_a_language():
    assert {"en", *(path.stem for path in FILES)} == set(codes()) >= {"ko", "ja"}


def test_translations_have_the_places_of_their_messages(written):
    messages = [message for message in written[1] if message.id and not message.context]
    assert messages and [text for message in messages for text in misfits(message)] == []


@pytest.mark.parametrize("text", ["이김", "{who} 승리", "{name} {name!r}", "{name} {count}"])
def test_other_places_are_found(text):
    assert misfits(catalogues.Message("{name} wins.", text)) == [text]


def test_the_compiled_catalogue_is_up_to_date(written):
    path, messages = written
    compiled = path.with_suffix(".mo").read_bytes()
    without_tool = re.compile(rb"Generated-By: [^\n]*")
    assert without_tool.sub(b"", compiled) == without_tool.sub(b"", catalogues.compiled(messages))


def test_no_korean_particle_depends_on_a_name():
    messages = catalogues.read(catalogues.FOLDER / "ko.po")
    texts = [text for message in messages for text in catalogues.translations(message)]
    assert [text for text in texts if particle_faults(text)] == []
    assert all(map(particle_faults, ["{name}이 이김", "{name}이(가) 이김", "카드을(를) 냄"]))


@pytest.mark.parametrize(
    ("cards", "start"),
    [
        ("2장", "2장으로 "),
        ("무지개", "무지개로 "),
        ("과일", "과일로 "),
        ("3", "3으로 "),
        ("x", "x(으)로 "),
    ],
)
def test_a_korean_particle_follows_the_word_before_it(cards, start):
    with speaking(catalogue("ko")):
        said = tr("You claimed {route} with {cards}.", cards=cards, route="{cards}을(를)")
    assert said == start + "{cards}을(를) 노선을 연결했습니다."


def test_korean_tells_apart_what_english_words_alike():
    europe = load_map("europe").board
    grey = next(route for route in europe.routes if route.colour == "grey" and route.length == 8)
    with speaking(catalogue("ko")):
        assert (tr("Done"), shown(term("of tickets", "Done"))) == ("완료", "완성")
        assert shown(price_of(grey)) == "회색 8칸, 터널"
        assert [shown(pieces_text(europe, count)) for count in (1, 2)] == ["기차 1개", "기차 2개"]
    assert (price_of(grey), pieces_text(europe, 1)) == ("8 grey, tunnel", "1 piece")


def test_a_phrase_is_english_until_it_is_shown():
    said = phrase("{city} already has a station.", city=term("city", "Zurich"))
    assert (said, shown(said)) == ("Zurich already has a station.", "Zürich already has a station.")
    with speaking(catalogue("ja")):
        assert shown(said) == "チューリッヒにはすでに駅があります。"


def test_messages_are_extracted_from_python_templates_and_maps():
    assert catalogues.sources().keys() >= {
        ("It is not your turn.", "", ""),
        ("You kept {count} ticket.", "You kept {count} tickets.", ""),
        ("Zoom in", "", ""),
        ("play", "", "at a table"),
        ("Zurich", "", "city"),
        ("an orange", "", "one card"),
    }


def test_a_call_inside_another_or_in_an_f_string_is_extracted():
    source = io.BytesIO(b"""f" {tr('A {b}', b=phrase('B') if c else term('d', e))} " """)
    assert [call[2] for call in catalogues._python_calls(source)] == [("A {b}",), ("B",)]
