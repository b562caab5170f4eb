"""Table codes: three words that can be said across a room."""

import secrets
import unicodedata

from engine.phrases import phrase
from p2p_ttr.errors import BadInput

CODE_WORDS = 3
MAX_CODE = 200

# Everyday nouns with one spelling, no two of them a single typing slip apart.
_WORD_LIST = """
    acorn airport almond anchor angel apple apron arrow artist atlas autumn avocado bacon badger
    bagel balloon bamboo banana banjo basket beaver bicycle biscuit blanket bottle bridge bronze
    bubble bucket buffalo butter cabin cactus camel camera candle canoe canyon captain carpet
    carrot castle cherry chicken chimney cinema circus cloud cobra coconut coffee comet compass
    cookie copper cotton cowboy crayon cricket crystal curtain daisy dancer dentist diamond
    dinner doctor dolphin domino donkey dragon drum eagle echo elbow elephant engine envelope
    eraser factory falcon farmer feather finger flamingo flute forest fossil frog galaxy garden
    garlic giant giraffe glacier glove goblin gorilla granite grape guitar hammer hamster
    harvest helmet hero hippo hockey honey hotel iceberg igloo insect island jacket jaguar jelly
    jigsaw jungle kangaroo ketchup kingdom kitchen kiwi koala ladder lagoon lantern laptop lemon
    leopard library lion lizard lobster luggage magnet mammoth mango maple marble meadow melon
    mermaid mirror monster mosquito mountain muffin museum music mustard napkin needle ninja
    noodle nugget ocean octopus olive onion opera orange orbit ostrich otter oyster palace
    pancake panda paper parade peanut pebble pelican pencil penguin pepper piano picnic pigeon
    pillow pilot pirate pizza planet popcorn potato pretzel pumpkin puppy puzzle pyramid queen
    rabbit radio rainbow raven ribbon river robot rocket ruby salad salmon sandwich sausage
    scarf shadow shovel silver skeleton snake soldier spider sponge squirrel station statue
    sugar summer sunset sushi taxi teacher temple tennis thunder tiger toast tomato tornado
    tractor trumpet tulip tunnel turkey turtle umbrella unicorn valley vanilla velvet village
    violin volcano waffle wagon walnut walrus whistle window winter wolf yoga zebra
"""
WORDS = tuple(_WORD_LIST.split())


def new_code() -> str:
    return "-".join(secrets.choice(WORDS) for _ in range(CODE_WORDS))


def normal_code(text: str) -> str:
    """The form in which two codes are compared: no case, spaces, dashes or width forms."""
    if len(text) > MAX_CODE:
        raise BadInput(
            phrase("A table code has at most {most} characters. Type a shorter one.", most=MAX_CODE)
        )
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    code = "".join(char for char in folded if not _is_separator(char))
    if not code:
        raise BadInput(
            phrase("The table code is empty. Type the words shown on the host's screen.")
        )
    return unicodedata.normalize("NFKC", code)


def _is_separator(char: str) -> bool:
    # A Japanese keyboard types ー for a dash.
    category = unicodedata.category(char)
    return char in "−ー" or category in ("Pd", "Pc", "Cc", "Cf", "Cs") or char.isspace()
