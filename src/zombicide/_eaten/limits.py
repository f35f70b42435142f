"""The card game's limits. Files are checked against them, and ``make codes`` sizes the core's arrays by them."""

MAX_SEATS = 4
MAX_SWAG = 32  # kinds
MAX_THREATS = 3
MAX_HORDE = 88
MAX_RETURNED = 16
HAND_LIMIT = 6
SPECTATOR = MAX_SEATS  # the core's number for a viewer with no seat
NEWEST = 8  # zombies of the horde, and returned ones, that an observation spells out
