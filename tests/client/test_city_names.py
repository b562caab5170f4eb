import re
import unicodedata

import pytest

from maps import built_in_maps, load_map
from maps.lesson import lesson_map
from maps.names import AnyNames
from p2p_ttr.catalogues import catalogue
from p2p_ttr.client.city_names import all_names, city_name
from p2p_ttr.client.language import speaking
from p2p_ttr.client.search import ranked_cities, ranked_routes


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("en", ["Zürich", "København", "Germany", "Eastport"]),
        ("ko", ["취리히", "코펜하겐", "독일", "Eastport"]),
        ("ja", ["チューリッヒ", "コペンハーゲン", "ドイツ", "Eastport"]),
    ],
)
def test_a_city_has_its_name_in_the_reader_s_language(code, names):
    with speaking(catalogue(code)):
        assert list(map(city_name, ["Zurich", "Kobenhavn", "Germany", "Eastport"])) == names


@pytest.mark.parametrize(
    ("game", "typed", "city"),
    [
        *(
            ("europe", it, "Munchen")
            for it in ("munich", "MÜNCHEN", "muenchen", "뮌헨", "ミュンヘン")
        ),
        *(("europe", it, "Munchen") for it in ("みゅんへん", "ﾐｭﾝﾍﾝ")),
        ("europe", unicodedata.normalize("NFD", "뮌헨"), "Munchen"),
        ("europe", "ベネチア", "Venezia"),
        ("europe", "st.petersburg", "Petrograd"),
        ("europe", "이스탄불", "Constantinople"),
        *(
            ("usa", it, "Saint Louis")
            for it in ("St. Louis", "st-louis", "saintlouis", "세인트 루이스")
        ),
        ("usa", "sault ste marie", "Sault Ste. Marie"),
        ("london", "kings  cross", "King's Cross"),
        ("london", "elephant and castle", "Elephant & Castle"),
        ("new-york", "せんとらるぱーく", "Central Park"),
        ("new-york", "こくれんほんぶ", "United Nations"),
        ("new-york", "ローワーイーストサイド", "Lower East Side"),
        ("switzerland", "la chaux de fonds", "La Chaux-de-Fonds"),
    ],
)
def test_search_and_score_take_any_name(game, typed, city):
    board = load_map(game).board
    assert [found.name for found in ranked_cities(board, typed)[0]] == [city]
    assert AnyNames(board.places, all_names).find(typed) == city


@pytest.mark.parametrize("typed", ["ㅁㅎ", "뮌ㅎ", "뮌헤", "みゅ", "みゅんｈ", "みゅn", "muni"])
def test_search_takes_a_name_that_is_half_typed_and_score_does_not(typed):
    board = load_map("europe").board
    assert [found.name for found in ranked_cities(board, typed)[0]] == ["Munchen"]
    assert AnyNames(board.places, all_names).find(typed) is None


@pytest.mark.parametrize(
    "typed", ["vienna munich", "빈 뮌헨", "ㅁㅎ 빈", "ウィーンミュンヘン", "うぃーんーみゅん"]
)
def test_a_route_is_found_by_other_names(typed):
    found = ranked_routes(load_map("europe").board, typed)[0]
    assert set(map(str, found)) == {"Munchen - Wien"}


@pytest.mark.parametrize("game", built_in_maps())
def test_every_name_means_its_own_city(game):
    board = load_map(game).board
    names = AnyNames(board.places, all_names)
    for place, cities in board.places.items():
        for name in all_names(place):
            assert names.find(name) == place
            assert set(cities) <= {city.name for city in ranked_cities(board, name)[0]}, name


def test_a_name_with_kanji_is_found_by_its_reading():
    boards = [game.board for game in (*map(load_map, built_in_maps()), lesson_map())]
    names = [
        (it, city, catalogue("ja").pgettext("city", city)) for it in boards for city in it.places
    ]
    with_kanji = [entry for entry in names if re.search("[一-龥]", entry[2])]
    assert with_kanji
    for board, city, name in with_kanji:
        reading = re.sub("[一-龥]+", "[ぁ-ゖ]+", name)
        typed = next((it for it in all_names(city) if re.fullmatch(reading, it)), "")
        assert [found.name for found in ranked_cities(board, typed)[0]] == [city], name


def test_a_name_that_two_cities_share_means_neither():
    names = AnyNames(["Ankara", "Angora", "Roma"], lambda name: [name, "old town"])
    assert (names.find("ankara"), names.find("Old-Town")) == ("Ankara", None)
