"""The numbers by which the core knows one setup's zones, survivors, cars and cards."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from zcore.board.compile.compiler import starting_cards
from zombicide._board import codes, schema
from zombicide._board.codes import BOTH, EVERY_TYPE, FIRST_SURVIVOR, FOR_A_SHORTAGE, ONLY_FRIENDS
from zombicide._engine.codes import Numbering
from zombicide._files import FrozenDict
from zombicide._util.caching import cached_property
from zombicide._util.names import fold
from zombicide.content import Rules, SurvivorCard, ZombieCard
from zombicide.content.limits import MAX_SIDES, MAX_TRIGGERS
from zombicide.content.skills import COUNTED_SKILLS, SKILL_NAMES, parts_of
from zombicide.missions import Mission, goals
from zombicide.missions.effects import Cause, Choose, Lose, Pick, SetSkill, blocks_of
from zombicide.missions.format import Car, Survivor
from zombicide.missions.scenario import conditions, effects, is_dealt_to, portable_items, starting_skills


class Catalog:
    def __init__(
        self, mission: Mission, players: int, team: tuple[Survivor, ...], rules: Rules, whole_box: bool
    ) -> None:
        """With ``whole_box``, the zombie cards that are in no deck get numbers too."""
        self.mission, self.players, self.team, self.rules = mission, players, team, rules
        self.goals = [goals.for_players(goal, players) for goal in mission.goals]
        self.zones = Numbering(mission.board.zones)
        self.survivors = Numbering(each.name for each in team)
        self.items = Numbering(sorted(mission.content.items))
        self.cars = Numbering(car.name for car in mission.cars)
        self.zombies = Numbering(mission.supply)
        #: These two have gaps, so that the core's numbers for their last names are constants.
        self.weapons = Numbering([*_padded(self.items.names, BOTH), "both", "car"])
        self.figures = Numbering([*_padded(self.zombies.names, FIRST_SURVIVOR), *self.survivors.names])
        self.skills = Numbering([*SKILL_NAMES.names, *sorted(mission.content.skills)])
        self.doors = Numbering(door.between for door in mission.doors)
        self.links = Numbering(dict.fromkeys(door.link for door in mission.doors if door.link))
        loaded = {item for each in conditions(mission) if isinstance(each, goals.LoadCars) for item in each.items}
        loaded.update(*(goal.carrying for goal in mission.goals if isinstance(goal, goals.Escape) and goal.in_cars))
        self.cargo = Numbering(sorted(loaded))
        self.portable = Numbering(sorted(portable_items(mission)))
        #: For each crate, its zone or else its car.
        self.crates: list[tuple[str | None, str | None]] = [(zone, None) for zone in mission.crates]
        self.crates += [(None, car.name) for car in mission.cars if car.crate]
        self.companions = {each.name for each in mission.companions}
        self.bosses = {boss for name in mission.supply for boss in mission.content.zombies[name].deck}
        self.own_actions = Numbering(action.name for action in mission.actions)
        self.piles = Numbering(mission.piles)
        owners = {"survivor": self.survivors.names, "car": self.cars.names, "zone": self.zones.names, None: [None]}
        #: Each variable's name with its owner, or with None.
        self.variables = Numbering((name, who) for name, each in mission.variables.items() for who in owners[each.each])
        self.variable_names = tuple(" ".join(filter(None, each)) for each in self.variables.names)
        self.changeable_skills = Numbering(sorted({e.skill for e in effects(mission) if isinstance(e, SetSkill)}))
        #: The names of the things that an effect can pick.
        self.things: dict[str, Sequence[str]] = {
            **{things: getattr(self, things).names for things in ("survivors", "zones", "cars", "items")},
            "doors": list(map("/".join, self.doors.names)),
        }
        offered = [self.things[each.of] for each in effects(mission) if isinstance(each, Pick)]
        offered += [[option.name for option in each.options] for each in effects(mission) if isinstance(each, Choose)]
        spellings: dict[str, str] = {}
        self.options = Numbering(dict.fromkeys(spellings.setdefault(fold(n), n) for each in offered for n in each))
        self.option_numbers = {fold(name): number for name, number in self.options.numbers.items()}
        self.texts = Numbering(dict.fromkeys(getattr(effect, "text", "") for effect in effects(mission)))
        declared = {each.text.rstrip("."): each for each in effects(mission) if isinstance(each, Lose)}
        #: The causes for which the game can be lost. The last is for an effect without a text, or an edit.
        self.losses: list[Cause] = [*mission.losses, *(each for text, each in declared.items() if text), Lose()]
        #: The cards of the opening deal.
        self.starters = starting_cards(
            mission.starting_cards, "pan" if "pan" in self.items.numbers else None, sum(map(is_dealt_to, team))
        )

        lowest: dict[ZombieCard, int] = {}
        #: Each zombie card's number, to the lowest that reads alike. The core knows only those.
        self.alike_cards = {n: lowest.setdefault(card, n) for n, card in sorted(mission.content.zombie_cards.items())}
        #: The zones' own decks of each sort.
        self.equipment_decks = [deck for deck in mission.zone_decks if deck.equipment is not None]
        self.zombie_decks = [deck for deck in mission.zone_decks if deck.zombie is not None]
        in_decks = {*mission.zombie_deck, *(number for deck in self.zombie_decks for number in deck.zombie or ())}
        self.zombie_cards = Numbering(sorted({self.alike_cards[number] for number in in_decks}))
        spare = set(self.alike_cards.values()) - set(self.zombie_cards.names) if whole_box else ()
        self.boxed_cards = Numbering([*self.zombie_cards.names, *sorted(spare)])
        tokens = [replace(objective, zone="") for objective in mission.objectives]
        #: For each objective token, the first that reads alike.
        self.alike_tokens = [tokens.index(token) for token in tokens]

    def health(self, survivor: Survivor) -> int:
        card = self.mission.content.survivors.get(survivor.name, SurvivorCard())
        return 1 if survivor.name in self.companions else survivor.health or card.health or self.rules.wounds_to_die

    @cached_property
    def roster_skills(self) -> set[str]:
        """Those that any survivor card offers. Beyond red, one chooses among them once one's own card is used up."""
        cards = self.mission.content.survivors.values()
        offered = {skill for card in cards for skill in (*card.blue, *card.orange, *card.red)}
        return offered & set(self.skills.names)

    def item_set(self, names: Iterable[str]) -> dict[str, int]:
        """As the core's Wide."""
        high, low = divmod(self.items.set_of(names), 2**64)
        return {"low": low, "high": high}

    def zombie_row(self, numbers: Iterable[int]) -> list[int]:
        """A deck of zombie cards, as the copies of each kind."""
        return self.zombie_cards.row(Counter(self.alike_cards[number] for number in numbers))

    def loss(self, number: int) -> Cause:
        return self.losses[min(number, len(self.losses) - 1)]

    def loss_number(self, text: str) -> int:
        """That of the ``lose`` effect with this text."""
        texts = [each.text.rstrip(".") if isinstance(each, Lose) else None for each in self.losses]
        return texts.index(text.rstrip(".") if text.rstrip(".") in texts else "")

    @cached_property
    def possible_skills(self) -> set[str]:
        """The core's skills that a survivor has, can learn or can be given."""
        content, names = self.mission.content, list[str]()
        for survivor in self.team:
            card = content.survivors.get(survivor.name, SurvivorCard())
            names += [*starting_skills(self.mission, survivor), card.yellow, *card.orange, *card.red]
        names += [skill for item in content.items.values() for skill in item.gives]
        names += [*self.changeable_skills.names, *(self.roster_skills if self.rules.ultrared else ())]
        return set(parts_of(names, content.skills)) & set(SKILL_NAMES.names)

    @cached_property
    def operands(self) -> dict[str, Numbering]:
        """The names of each of the OPERANDS but counts."""
        return {
            "zone": self.zones,
            "survivor": self.survivors,
            "figure": self.figures,
            "item": self.weapons,
            "second_item": self.items,
            "car": self.cars,
            "car_or_zone": Numbering([None, *self.cars.names]),
            "seat": Numbering(["passenger", "driver"]),
            "skill": self.skills,
            "zombie_card": self.boxed_cards,
            "ordinal": Numbering(range(1, len(self.mission.objectives) + 1)),
            "own_action": self.own_actions,
            "option": self.options,
            "face": Numbering(range(1, MAX_SIDES + 1)),
        }

    @cached_property
    def axes(self) -> dict[str, Numbering]:
        """The names along the axes of the schema. They are all text, and ``*`` stands for none or for all."""
        steppers = [*_padded(self.zombies.names, EVERY_TYPE), "*", "later steps"]
        types, doors = self.mission.content.zombies, self.doors.names
        blocks = sum(len(blocks_of(effect)) for effect in effects(self.mission))
        names: dict[str, Iterable[str | None]] = {
            "doors": (" ".join(pair) + " again" * (pair in doors[:n]) for n, pair in enumerate(doors)),
            "variables": self.variable_names,
            "seats": map(str, range(self.players)),
            "cards": (card for item in self.items.names for card in (item, f"{item} empty")),
            "zombie_cards": map(str, self.boxed_cards.names),
            "ordinals": map(str, range(1, max(MAX_TRIGGERS, blocks) + 1)),
            "survivors_and_none": [*self.survivors.names, "*"],
            "zones_and_none": [*self.zones.names, "*"],
            "fast_zombies": (name for name in self.zombies.names if types[name].speed > 1),
            "action_sorts": ["ordinary", *SKILL_NAMES.names[1:COUNTED_SKILLS]],
            "targets": [*_padded(self.figures.names, ONLY_FRIENDS - 1), "only friends"],
            "steppers": [*_padded(steppers, FOR_A_SHORTAGE), *(each and f"{each} for a shortage" for each in steppers)],
            "jobs": schema.JOBS,
        }
        own = (
            "zones",
            "survivors",
            "cars",
            "items",
            "weapons",
            "zombies",
            "skills",
            "cargo",
            "portable",
            "own_actions",
            "changeable_skills",
        )
        words = ("statuses", "phases", "pending_flags", "once_a_turn", "weapon_uses", "car_states", "skill_changes")
        return {
            **{axis: Numbering(each) for axis, each in names.items()},
            **{axis: getattr(self, axis) for axis in own},
            **{axis: getattr(codes, axis.upper()) for axis in words},
            **schema.STAGES,
            "levels": codes.LEVEL_NAMES,
        }


def _padded(names: Sequence[str | None], length: int) -> list[str | None]:
    return [*names, *[None] * (length - len(names))]


def held(cards: Iterable[str | None]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The items and the empty guns among these cards, which are named as along the axis "cards"."""
    parted = sorted([card.partition(" ") for card in cards if card])
    return tuple([item for item, _, _ in parted]), tuple([item for item, _, empty in parted if empty])


def free_actions(left: Sequence[int]) -> FrozenDict[str, int]:
    """From a turn's counts of actions: the ordinary ones, those of each counted skill, and perhaps Break-in's."""
    skills = (*SKILL_NAMES.names[1:COUNTED_SKILLS], "break_in")
    return FrozenDict({skill: count for skill, count in zip(skills, left[1:], strict=False) if count})


def starts_as(car: Car, state: str) -> bool:
    """Whether it is drivable, searchable or wrecked when the mission begins."""
    return getattr(car, state, False) and (car.kind, state) != ("muscle", "searchable")
