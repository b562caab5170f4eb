"""How large a map may be. Each limit leaves room for ten times the USA board."""

FILE_BYTES = 1_000_000
NESTING = 8  # brackets within brackets, or parts of a dotted key
TOKENS = 250_000  # words, numbers and punctuation marks
WORD = 200  # characters in one key, number or string
FAULTS = 200  # checking stops after this many

NAME = 40  # characters
PLACE_NAME = 80  # of a city or a country
MEDIUM_CELLS = 10
SHORT_LETTERS = 3
SHORT_CELLS = 4  # room for two Korean or Japanese letters

CITIES = 600
ROUTES = 2000
TRACKS_AT_CITY = 32
TRACKS_PER_PAIR = 4
ROUTE_LENGTH = 20
TICKETS = 2000
GOALS = 8  # on one ticket
COUNTRY_ENDS = 50
DISTRICTS = 300
EDITIONS = 12

CARDS = 2000
PLAYERS = 8
PIECES = 500
HAND = 40
ROW = 9  # each face-up card has a digit key
OFFER = 9
TUNNEL_CARDS = 9
STAND_INS = 9  # cards that replace one card
STATIONS = 5
STATION_CHOICES = 50_000  # ways for one player to use them all; Europe has under 500
POINTS = 1000
MANDALA_STEPS = 50

# For files of other kinds, beside FILE_BYTES for each.
IMPORTED_FILES = 12
TABLES = 40  # sheets, or lists in JSON
TABLE_ROWS = 10_000  # in one file; room for every route in both directions, and the tickets
TABLE_COLUMNS = 100
UNPACKED_BYTES = 10_000_000  # of a spreadsheet
XML_ELEMENTS = 200_000
XML_NESTING = 32
