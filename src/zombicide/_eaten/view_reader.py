"""Names what the public readers give: prompts, outcomes and views. They hide what the viewer cannot know."""

from collections import Counter

from zcore.eaten import views
from zcore.state import State, head
from zombicide._eaten.cards import ZOMBIE_LEVELS, zombie_copies
from zombicide._eaten.codes import MODES, PLACES, PROMPTS
from zombicide._eaten.kinds import Kinds, levels_in, levels_of
from zombicide._eaten.view import Mode, PlayerView, Prompt, View
from zombicide._engine.codes import ENDINGS, Fields, Numbering
from zombicide._engine.records import Outcome, Reason
from zombicide._files import FrozenDict

MODE_WORDS: dict[int, Mode] = {MODES.numbers["fighting"]: "fight", MODES.numbers["fleeing"]: "flee"}

_MODES = Numbering(MODE_WORDS.values())
_PROMPT_NAMES = {"kind": PROMPTS, "mode": _MODES, "origin": PLACES}
_SPECTATOR = -1


def read_prompt(state: State) -> Prompt | None:
    fields: Fields = {
        field: None if number < 0 else _PROMPT_NAMES[field].names[number] if field in _PROMPT_NAMES else number
        for field, number in views.read_prompt(state).items()
    }
    return Prompt(**fields) if fields["kind"] else None


def read_outcome(state: State) -> Outcome | None:
    if not state.is_over:
        return None
    ending, returns = head(state), state.returns()
    reason = ENDINGS.names[ending["ending"]]
    winners = tuple(seat for seat, reward in enumerate(returns) if reward)
    champions = tuple(seat for seat in winners if returns[seat] == 1)
    holder = views.ending_seat(state) if reason in (Reason.HAND_OF_ZOMBIES, Reason.GAVE_UP) else None
    cut_off = reason == Reason.MAX_ROUNDS
    return Outcome(bool(winners), cut_off, winners, reason, "", champions, ending["round"], None, holder)._with_text()


def read_view(kinds: Kinds, state: State, viewer: int | None, revision: int) -> View:
    known, zombies = views.read_view(state, _SPECTATOR if viewer is None else viewer), kinds.cards.zombies
    seats = known["seats"]
    return View(
        round=head(state)["round"],
        revision=revision,
        first_player=known["first_player"],
        active=None if known["active"] < 0 else known["active"],
        prompt=read_prompt(state),
        outcome=read_outcome(state),
        horde=levels_of(known["horde"]),
        attrition=known["attrition"],
        mode=_MODES.name_or_none(known["mode"]),
        played=kinds.listed(known["played"]),
        zombie_deck=known["zombie_deck"],
        returned=tuple(None if kind < 0 else ZOMBIE_LEVELS[kind] for kind in known["returned"]),
        zombie_discards=sum(known["zombie_discards"]),
        discarded_levels=levels_in(known["zombie_discards"]),
        supply=kinds.named(known["supply"]),
        costs=FrozenDict({name: known["costs"][kinds.numbers[name]] for name in kinds.cards.swag}),
        players=tuple(
            _player(kinds, seat, known["played"] * (index == views.active_seat(state)), index == viewer)
            for index, seat in enumerate(seats)
        ),
        attritions=FrozenDict({level: each.attrition or 0 for level, each in zombies.items()}),
        zombie_copies=FrozenDict({level: zombie_copies(each, len(seats)) for level, each in zombies.items()}),
    )


def _player(kinds: Kinds, seat: Fields, played: list[int], is_viewer: bool) -> PlayerView:
    hand, owned = kinds.listed(seat["hand"]), Counter[str]()
    for pile in () if seat["is_zombie"] else (seat["hand"], seat["deck"], seat["discards"], played):
        owned.update(kinds.named(pile))
    return PlayerView(
        **{key: seat[key] for key in ("hand_size", "deck_size", "cards_owned", "hidden_zombies")},
        status="zombie" if seat["is_zombie"] else "survivor",
        hand=hand if is_viewer else None,
        known=hand,
        discards=kinds.named(seat["discards"]),
        owned=FrozenDict(sorted(owned.items())),
        threats=levels_of(seat["threats"]),
        must_discard=bool(seat["must_discard"]),
    )
