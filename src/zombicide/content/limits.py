"""The board game's limits. Files are checked against them, and ``make codes`` sizes the core's arrays by them."""

MAX_ZONES = 512
MAX_DOORS = 256
MAX_SURVIVORS = 12
MAX_CARS = 8
MAX_OBJECTIVES = 32
MAX_EFFECTS = 16  # of one objective or trigger
MAX_TRIGGERS = 64
MAX_LISTED_ITEMS = 16  # in one effect
MAX_ZONE_DECKS = 8
MAX_PASSAGES = 32
MAX_SPAWNS = 32
MAX_MANHOLES = 64
MAX_CONDITIONS = 16  # goals, and as many losses
MAX_ITEMS = 120
MAX_ZOMBIE_CARDS = 255
MAX_ZOMBIE_TYPES = 24
MAX_FIGURES = 4000  # in the supply, of all types together
MAX_ACTIONS = 9  # of a zombie
MAX_SPEED = 9
MAX_OWN_SKILLS = 128
MAX_CHOICES = 8  # skills on offer at one level
MAX_TOP_CARDS = 16
MAX_STARTS_WITH = 8  # such skills on one survivor
MAX_COPIES = 255  # of a card in one pile
MAX_NOISE = 255  # tokens in a zone
MAX_SET_NOISE = 127  # on a car, or permanent by an effect. The core keeps it in seven bits
MAX_XP = 65535
MAX_TASKS = 12

HANDS = 2
RESERVE_SLOTS = 3  # without Hoard
DRIVER_SEATS = 1
PASSENGER_SEATS = 3
SURVIVORS_RANK = 1  # in the order of hits
