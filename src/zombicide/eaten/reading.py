"""Reads prompts, outcomes and views out of a position. The core forgets what the viewer cannot know before they do."""

from collections import Counter

from zcore.eaten.setup import read
from zcore.game import State
from zombicide._files import FrozenDict
from zombicide._support.codes import ENDINGS, Fields, head_by_names
from zombicide._support.records import Outcome, Reason
from zombicide.eaten.cards import ZOMBIE_LEVELS, zombie_copies
from zombicide.eaten.codes import MODES, PROMPTS, STAGES
from zombicide.eaten.kinds import Kinds, levels_in, levels_of
from zombicide.eaten.view import Mode, PlayerView, Prompt, View

MODE_WORDS: dict[int, Mode] = {MODES.numbers["fighting"]: "fight", MODES.numbers["fleeing"]: "flee"}
SPECTATOR = -1

_ORIGINS = {"choosing_piles": "box", **dict.fromkeys(("revealing", "luring", "zombie_drawing"), "zombie_deck")}


def read_prompt(known: Fields) -> Prompt | None:
    head, stage = head_by_names(known["head"], PROMPTS), STAGES.names[known["stage"]]
    if head["ending"]:
        return None
    details: dict[str, Fields] = {
        "play": {"mode": MODE_WORDS.get(known["mode"]), "total": known["encounter"]["total"]},
        "buy": {"budget": known["budget"], "owed": known["owed"]},
        "lose": {"owed": known["owed"]},
        "discard": {"owed": known["owed"]},
        "deal": {"origin": _ORIGINS.get(stage, "deck")},
    }
    active = None if stage == "choosing_piles" else known["active"]
    return Prompt(head["prompt"], head["asked"], active, **details.get(head["prompt"], {}))


def read_outcome(state: State) -> Outcome | None:
    if not state.is_over:
        return None
    known, returns = read(state, SPECTATOR), state.returns()
    reason = ENDINGS.names[known["head"]["ending"]]
    winners = tuple(seat for seat, reward in enumerate(returns) if reward)
    champions = tuple(seat for seat in winners if returns[seat] == 1)
    holder, cut_off = known["active"] if reason == Reason.HAND_OF_ZOMBIES else None, reason == Reason.MAX_ROUNDS
    outcome = Outcome(bool(winners), cut_off, winners, reason, "", champions, known["head"]["round"], player=holder)
    return outcome._with_text()


def read_view(kinds: Kinds, first: int, state: State, viewer: int | None, revision: int) -> View:
    known = read(state, SPECTATOR if viewer is None else viewer)
    zombies = kinds.cards.zombies
    in_turn = known["stage"] >= STAGES.numbers["starting_turn"] and not known["head"]["ending"]
    returned = tuple(ZOMBIE_LEVELS[kind] if kind < len(ZOMBIE_LEVELS) else None for kind in reversed(known["returned"]))
    # Each forgotten card has gone back into its deck.
    forgotten = sum(seat["unseen"] for seat in known["seats"] if seat["is_zombie"]) + returned.count(None)
    return View(
        round=known["head"]["round"],
        revision=revision,
        first_player=first,
        active=known["active"] if in_turn else None,
        prompt=read_prompt(known),
        outcome=read_outcome(state),
        horde=levels_of(known["horde"]),
        attrition=known["attrition"],
        mode=MODE_WORDS.get(known["mode"]) if in_turn else None,
        played=kinds.listed(known["played"]),
        zombie_deck=sum(known["zombie_deck"]) - forgotten + len(returned),
        returned=returned,
        zombie_discards=sum(known["zombie_discards"]),
        discarded_levels=levels_in(known["zombie_discards"]),
        supply=kinds.named(known["supply"]),
        costs=FrozenDict({name: known["costs"][kinds.numbers[name]] for name in kinds.cards.swag}),
        players=tuple(_player(kinds, known, seat, seat == viewer) for seat in range(len(known["seats"]))),
        attritions=FrozenDict({level: each.attrition or 0 for level, each in zombies.items()}),
        zombie_copies=FrozenDict({level: zombie_copies(each, len(known["seats"])) for level, each in zombies.items()}),
    )


def _player(kinds: Kinds, known: Fields, seat: int, is_viewer: bool) -> PlayerView:
    fields = known["seats"][seat]
    hand = kinds.listed(fields["hand"])
    owned: Counter[str] = Counter()
    if not fields["is_zombie"]:
        played = known["played"] if seat == known["active"] else []
        for pile in fields["hand"], fields["deck"], fields["discards"], played:
            owned.update(kinds.named(pile))
    return PlayerView(
        status="zombie" if fields["is_zombie"] else "survivor",
        hand_size=len(hand) + fields["unseen"],
        cards_owned=fields["cards_owned"],
        hand=hand if is_viewer else None,
        known=hand,
        hidden_zombies=0 if is_viewer else fields["hidden_zombies"],
        deck_size=0 if fields["is_zombie"] else sum(fields["deck"]) - fields["unseen"],
        discards=kinds.named(fields["discards"]),
        owned=FrozenDict(sorted(owned.items())),
        threats=levels_of(fields["threats"]),
        must_discard=bool(fields["must_discard"]),
    )
