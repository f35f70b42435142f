"""The position of a game of Eaten by Zombies!, field by field. After a change, run ``make codes``.

Saves hold the names of these fields, so to rename one takes a migration.
"""

from zombicide._engine.schema import Axis, Count, Field, Flag, One, Packed, Schema, Set, Struct, places

# Kinds.axes has the names along each of these.
KINDS = Axis("kinds", "rules.kind_count", "MAX_KINDS")
ZOMBIES = Axis("kinds", "LEVELS")
SEATS = Axis("seats", "rules.players", "MAX_SEATS", from_observer=True)

PILE = Struct("Pile", "Cards in no order. A deck's top card is picked when it is drawn, so it has no order to leak.", (
    Field("counts", Count(), "", (KINDS,)),
    Field("kinds", Set(KINDS, 8), "Those with a count", derived=True),
    Field("size", Count(2), "", derived=True),
))  # fmt: skip

SEAT = Struct("Seat", "A player. knowledge.pxd reads and writes what is known of their hand.", (
    Field("hand", PILE, "The cards in each hand, as far as the observer knows them", part="hands"),
    Field("deck", PILE, "Each survivor's deck. An observer's has the unknown part of their hand too", part="unseen"),
    Field("discards", PILE, "Each discard pile", part="discards"),
    Field("glimpsed", Packed(ZOMBIES, 2, 3), "What each viewer knows a zombie player to hold",
          (Axis("viewers", "SPECTATOR + 1"),), observed="not"),
    Field("shown", One(KINDS, first=1), "The cards that all know to be in a survivor's hand, descending",
          (places("HAND_LIMIT"),), observed="counted"),
    Field("hidden_zombies", Count(most="HAND_LIMIT"), "Other cards in hand that all know to be zombies"),
    Field("unseen", Count(), "The cards in hand that the observer does not know. Only `forget` sets it",
          derived=True, observed="spelt"),
    Field("is_zombie", Flag(), "Whether they have been eaten"),
    Field("must_discard", Flag(), "Whether a level 1 threat waits for their refill"),
    Field("threat_count", Count(), "How many threats they have"),
    Field("threats", One(ZOMBIES), "Their threats, the oldest first", (places("MAX_THREATS"),), length="threat_count"),
))  # fmt: skip

POSITION = Struct("Position", "All of a position.", (
    Field("stage", One(Axis("stages", "STAGES")), "How far the turn has come"),
    Field("active", One(SEATS), "Whose turn it is"),
    Field("adder", One(SEATS), "While zombies are added, the seat that is asked. Or the one that has given up"),
    Field("mode", One(Axis("modes", "3")), "Undecided, fighting or fleeing"),
    Field("result", One(Axis("results", "5")), "How the encounter has gone"),
    Field("card", One(KINDS), "The card that is being resolved"),
    Field("owed", Count(2), "What the stage still asks for"),
    Field("budget", Count(2), "What is left to spend"),
    Field("random_piles", Set(KINDS, 8), "The piles of the supply that turned up at random"),
    Field("supply", PILE, "The supply"),
    Field("played", PILE, "The cards played this turn, and the kills"),
    Field("zombie_deck", PILE, "Beneath the returned cards. An observer's has all the zombies that they cannot place"),
    Field("zombie_discards", PILE, "The zombie discards"),
    Field("seats", SEAT, "", (SEATS,)),
    Field("horde_size", Count(), "How many zombies the horde has"),
    Field("horde", One(ZOMBIES), "The horde's levels, counted from 0, the oldest first", (places("MAX_HORDE"),),
          length="horde_size", observed="bytes", part="whole_horde"),
    Field("returned_count", Count(), "How many zombies have been returned to the deck"),
    Field("returned", One(ZOMBIES), "Their levels, the top last; 255 for one that the observer does not know",
          (places("MAX_RETURNED"),), length="returned_count", observed="bytes", part="whole_returned"),
    Field("returned_by", One(SEATS), "Who returned each", (places("MAX_RETURNED"),), length="returned_count",
          observed="bytes"),
))  # fmt: skip

_NEWEST = places("NEWEST"), ZOMBIES
SEEN = (
    ("prompt", (places("PROMPTS"),), "1 for the kind of prompt; the first place means that the game is over"),
    ("game", (places("8"),), "The round (four bytes), the ending, the observer; the total and attrition, up to 255"),
    ("asked", (SEATS,), "1 for the seat that is asked"),
    ("cards_owned", (SEATS,), "How many cards each seat owns, up to 255"),
    ("glimpsed", (SEATS, places("2"), ZOMBIES), "What all, and what the observer, know a zombie player to hold"),
    ("horde", _NEWEST, "1 for the level of each of the newest zombies of the horde, the newest first"),
    ("returned", _NEWEST, "The same for the top of the zombie deck, where the observer knows it"),
)  # fmt: skip

SCHEMA = Schema(POSITION, (), SEEN)
