"""The words that people head their columns and name their files with, and write in cells."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from maps.names import fold

Role = Literal[
    "from", "to", "ends", "length", "points", "colour", "tracks", "double", "tunnel", "wilds",
    "kind", "long", "name", "id", "x", "y", "lat", "lon", "position",
]  # fmt: skip
Content = Literal["routes", "tickets", "cities"]

_HEADINGS: dict[Role, str] = {
    "from": "from a source src start origin begin departure first von de depart desde origen van"
    " 출발 출발지 출발역 시작 기점 出発 出発地 始点 起点 から откуда",
    "to": "to b target dest destination end finish arrival second nach ziel vers arrivee hasta"
    " destino naar 도착 도착지 도착역 목적지 종점 到着 到着地 終点 目的地 まで куда",
    "ends": "ends endpoints between pair",
    "length": "length len distance dist cost weight size spaces segments elements trains cars"
    " carriages wagons pieces lange laenge longueur longitud lunghezza lengte 길이 거리 칸 칸수"
    " 長さ 距離 マス マス数 длина",
    "points": "points point pts value score worth reward punkte puntos punti punten valeur 점수"
    " 点 点数 得点 ポイント очки",
    "colour": "colour color colours colors col farbe couleur colore cor kleur"
    " 색 색상 색깔 色 カラー цвет",
    "tracks": "tracks lanes 선로수 線路数",
    "double": "double doubled parallel dual twin 복선 複線",
    "tunnel": "tunnel tunnels 터널 トンネル",
    "wilds": "wild wilds ferry ferries locomotive locomotives loco locos engine engines joker"
    " jokers 페리 기관차 フェリー 機関車",
    "kind": "type kind 종류 種類",
    "long": "long 장거리 長距離",
    "name": "name label title",
    "id": "id index no nr key # 번호 番号",
    "x": "x left",
    "y": "y top",
    "lat": "lat latitude 위도 緯度",
    "lon": "lon lng longitude 경도 経度",
    "position": "position pos location coordinates coords coord xy latlng latlon 좌표 座標",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_CITY = "city|cities|town|place|station|node|stop|location|stadt|ville|ciudad"
_CITY += "|도시|역|이름|都市|駅|名前|город"
# "From city", "number of trains", "is_tunnel" and "coord_x" mean what their one other word does.
_FILLER = re.compile(
    rf"{_CITY}|route|track|train|card|ticket|path|edge|is|has|of|in|num|number|count|nb|required"
    r"|needed|coord|coordinate|pos|position|px|pixels?|deg|degrees|names?|id|명|名"
)
_UNIT = re.compile(r"(?i)(?<=\d) ?(?:(?:train|car|space|point|pt)s?|칸|점|マス|点)$")
_CONTENTS: dict[Content, str] = {
    "tickets": "tickets?|destinations?|destinationcards|missions?|objectives?|goals|tasks"
    "|티켓|목적지|チケット|目的地",
    "cities": "cities|city|towns|places|stations|nodes|vertices|locations|positions"
    "|coord(?:inate)?s|도시|都市",
    "routes": "routes?|connections?|edges|links|tracks|paths|roads|segments"
    "|neighbou?rs|strecken|노선|路線",
}  # fmt: skip
_YES = {
    "y",
    "yes",
    "t",
    "true",
    "x",
    "✓",
    "✔",
    "○",
    "ja",
    "oui",
    "si",
    "wahr",
    "vrai",
    "예",
    "はい",
}
_NO = {
    "",
    "n",
    "no",
    "f",
    "false",
    "×",
    "nein",
    "non",
    "falsch",
    "faux",
    "아니오",
    "아니요",
    "いいえ",
}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan", "nil", "\\n"}


def _words(text: str) -> list[str]:
    """`cityA (optional)` gives city and a."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*?\)|\[.*?\]", " ", text[:100])
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(text)))
    return re.findall(r"[^\W\d_]+|\d+|#", unicodedata.normalize("NFC", bare))


@lru_cache(maxsize=1024)
def column_role(heading: str) -> Role | None:
    words = _words(heading)
    numbers = [word for word in words if word.isdecimal()]
    words = [word for word in words if not word.isdecimal()]
    if len(words) == 1 and (
        glued := re.fullmatch(rf"({_CITY})(a|b|name|id)|(from|to)(city)", words[0])
    ):
        words = [part for part in glued.groups() if part]
    telling = [word for word in words if not _FILLER.fullmatch(word)]
    if not telling and any(re.fullmatch(_CITY, word) for word in words):
        if numbers:
            return "from" if numbers[0] in "01" else "to"
        return "id" if "id" in words else "name"
    if words[1:] and not telling and {"num", "number", "count", "nb"} & {*words}:
        return "tracks" if "track" in words else "length" if "train" in words else "id"
    roles = {_ROLES.get(word) for word in telling or words[-1:]}
    if "colour" in roles and roles <= {"colour", "from", "to", "double"}:  # "second colour"
        return "colour"
    role = roles.pop() if len(roles) == 1 else None
    if numbers and role in ("ends", "from", "to") and len(words) == 1:  # "End 1", "Destination 2"
        return "from" if numbers[0] in "01" else "to"
    return role


def table_role(name: str, *, whole: bool = False) -> Content | None:
    """What the name of a file, a sheet or a list says is in it."""
    spaced = re.sub(r"ticket ?(to|2) ?ride", "", " ".join(_words(name)))
    for content, pattern in _CONTENTS.items():
        if re.fullmatch(pattern, spaced) if whole else re.search(rf"\b(?:{pattern})\b", spaced):
            return content
    return None


def title_in(file: str) -> str:
    """What is left of a file's name without the words that say what kind of table it is."""
    stem = re.sub(r"(?i)ticket[ _-]?(to|2)[ _-]?ride|\.\w+$", "", file)
    words = [word for word in re.split(r"[\s_]+|-(?![A-Z])", stem) if word]
    common = re.compile("|".join([*_CONTENTS.values(), "ttr|map|board|data|input"]))
    title = " ".join(word for word in words if not common.fullmatch(fold(word)))
    return title.title() if title.islower() else title


def is_nothing(cell: str) -> bool:
    return fold(cell) in _NOTHING


def flag_in(cell: str) -> bool | None:
    word, number = fold(cell), number_in(cell)
    if word in _YES or number == 1:
        return True
    return False if word in _NO or word in _NOTHING or number == 0 else None


def kind_words(cell: str) -> set[str]:
    """Of a cell such as "double, tunnel". One that says "no tunnel" has none."""
    words = set(re.findall(r"\w+", fold(cell)))
    return set() if words & {"no", "not", "non"} else words


def number_in(cell: str) -> float | None:
    """With a decimal point or comma, in digits of any width, and perhaps with its unit."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'").strip()
    text = _UNIT.sub("", text)
    if re.fullmatch(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?", text):
        return float(text.replace(",", "."))
    return None


def degrees_in(cell: str) -> float | None:
    """Also as 33.9° S, or 33°52′ S."""
    text = unicodedata.normalize("NFKC", cell).upper()
    found = re.fullmatch(
        r"([-−+]?)([\d.,]+) ?°? ?(?:([\d.,]+) ?['′’] ?)?(?:([\d.,]+) ?(?:[\"”]|′′|'') ?)?([NSEW]?)",
        text,
    )
    if not found:
        return number_in(cell)
    whole, minutes, seconds = (number_in(part or "0") for part in found.group(2, 3, 4))
    if whole is None or minutes is None or seconds is None:
        return None
    size = whole + minutes / 60 + seconds / 3600
    return -size if found[1] in ("-", "−") or found[5] in ("S", "W") else size
