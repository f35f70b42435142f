"""Turns effects into the core's numbers. A row has the fields of ``Effect`` in script.pxd."""

from collections.abc import Sequence

from zombicide._board.catalog import Catalog
from zombicide._board.codes import ABSENT, CAR_STATES, EFFECT_OPTIONS, EFFECTS, SLOTS, THINGS
from zombicide._board.program import ALWAYS, Program
from zombicide._engine.codes import Fields
from zombicide._util.names import fold
from zombicide.content.limits import MAX_NOISE, MAX_TIMES, MAX_VALUE, MAX_XP
from zombicide.missions import effects as e
from zombicide.missions.expressions import Term
from zombicide.missions.references import door_between
from zombicide.missions.scenario import item_groups
from zombicide.missions.sites import needs
from zombicide.missions.vocabulary import MOMENT, Given

_EVERY = 255  # figure or card
_MOST_FIGURES = 250


def _of_the_moment(given: Given) -> Term:
    return Term(given, sort=MOMENT[given].sort)


class EffectRows:
    def __init__(self, catalog: Catalog, program: Program, in_edit: bool = False) -> None:
        self._catalog, self._program, self._in_edit = catalog, program, in_edit
        #: The lists of effects that lie within others.
        self.blocks: list[Fields] = []
        #: The variables on which no goal, loss or waiting trigger depends.
        self.unwatched: set[str] = set()
        self.reads_here = False
        #: While it is set, a recruit with no zone joins where the survivor fell.
        self.after_death = False

    def of(self, effects: Sequence[e.Effect | e.EditEffect]) -> Fields:
        """A list of effects, and how deep they nest."""
        first, first_term = len(self.blocks), len(self._program.terms)
        rows = [self.row(effect) for effect in effects]
        self.reads_here |= any(term.op == "here" for term in self._program.terms[first_term:])
        return dict(each=rows, nesting=max((1 + block["nesting"] for block in self.blocks[first:]), default=0))

    def _add_blocks(self, effect: e.Do | e.Each | e.Pick | e.Choose) -> int:
        """Returns the number of the first. The others follow it."""
        lists = [self.of(block) for block in e.blocks_of(effect)]
        options = effect.options if isinstance(effect, e.Choose) else [None] * len(lists)
        for effects, option in zip(lists, options, strict=True):
            effects["things"] = THINGS.numbers.get(getattr(effect, "of", None), -1)
            effects["loops"] = isinstance(effect, e.Each)
            effects["where"] = self._program.test(option.condition if option else getattr(effect, "where", None))
            effects["option"] = self._catalog.option_numbers[fold(option.name)] if option else -1
        self.blocks += lists
        return len(self.blocks) - len(lists)

    def row(self, effect: e.Effect | e.EditEffect) -> Fields:
        catalog, survivor = self._catalog, getattr(effect, "survivor", None)
        block = self._add_blocks(effect) if isinstance(effect, e.Do | e.Each | e.Pick | e.Choose) else -1
        self._program.begin_effect()
        row = _Row(self._program, {key for key in EFFECT_OPTIONS.names if getattr(effect, key, False)})
        row.fields |= dict(
            kind=EFFECTS.numbers[e.FireTrigger if isinstance(effect, e.UseAction) else type(effect)],
            who=-1 if survivor is None else catalog.survivors.numbers.get(survivor, ABSENT),
            subject=catalog.cars.numbers.get(getattr(effect, "car", None), block),
            condition=self._program.test(effect.condition),
            items=[catalog.items.numbers[item] for item in getattr(effect, "items", ())],
            until=catalog.item_set([]),
            figures=catalog.zombies.row({}),
        )
        self._place(row, "zone", getattr(effect, "zone", None))
        for given, _ in needs(catalog.mission, effect):
            if given in ("here", "car", "card"):
                row.fill("zone" if given == "here" else "subject", _of_the_moment(given))
        self._particulars(row, effect)
        return row.fields | dict(options=EFFECT_OPTIONS.set_of(row.options))

    def _place(self, row: "_Row", slot: str, place: str | None) -> None:
        if place in self._catalog.zones.numbers:
            row.fields[slot] = self._catalog.zones.numbers[place]
        elif place:
            row.fill(slot, place)

    def _particulars(self, row: "_Row", effect: e.Effect | e.EditEffect) -> None:
        catalog, fields = self._catalog, row.fields
        if item := getattr(effect, "item", None) or getattr(effect, "weapon", None):
            fields["subject"] = catalog.items.numbers[item]
        match effect:
            case e.RemoveZombies(all=True):
                fields["figures"] = [_EVERY] * len(catalog.zombies.names)
            case e.ZombieEffect():
                fields["figures"] = catalog.zombies.row(
                    {
                        name: row.count(catalog.zombies.numbers[name], n, _MOST_FIGURES)
                        for name, n in effect.counts.items()
                    }
                )
            case e.Give():
                fields["amount"] = effect.from_discards
                if effect.from_deck is None and self._in_edit:
                    row.options.add("from_deck")
            case e.Take():
                fields["amount"] = effect.spent
            case e.Wound() | e.DrawZombieCard() | e.SetActions():
                row.number("amount", effect.count, MAX_TIMES)
            case e.RemoveItems(count=count):
                row.number("amount", _EVERY if count is None else count, _EVERY)
            case e.GainXp() | e.SetXp():
                row.number("amount", effect.xp, MAX_XP)
            case e.Recruit():
                if self.after_death and not effect.zone:
                    row.fill("zone", _of_the_moment("here"))
                row.number("amount", effect.xp, MAX_XP)
                row.number("other", -1 if effect.player is None else effect.player, catalog.players - 1)
            case e.SetNoise():
                row.number("amount", effect.tokens, MAX_NOISE)
            case e.SetDoor():
                self._door(row, effect)
            case e.OpenDoors():
                fields["subject"] = catalog.links.numbers[effect.link]
            case e.Reshuffle():
                fields["subject"] = effect.deck == "zombie"
            case e.Tell(text) | e.Win(text) | e.Lose(text):
                fields["subject"] = min(catalog.loss_number(text), 255)
                fields["amount"] = -1 if self._in_edit else catalog.texts.numbers[text]
            case e.FireTrigger():
                fields["subject"] = effect.index
            case e.UseAction():
                fields["other"] = catalog.own_actions.numbers[effect.name]
            case e.Set():
                each = catalog.mission.variables[effect.variable].each
                row.options.update(["unwatched"] * (effect.variable in self.unwatched))
                fields["other"] = self._program.first_slot(effect.variable)
                fields["items"] = [THINGS.numbers[f"{each}s"]] if each else []
                row.number("amount", effect.value, MAX_VALUE, -MAX_VALUE)
            case e.Draw():
                groups, piles = item_groups(catalog.mission.content), catalog.piles.numbers
                fields["until"] = catalog.item_set(name for each in effect.until for name in groups.get(each, [each]))
                fields["subject"] = 1 + len(catalog.equipment_decks) + piles[effect.pile] if effect.pile else 0
                row.options |= {"stop": {"ambush_stops", "ambush_spawns"}, "go_on": {"ambush_spawns"}}.get(
                    effect.ambush, set()
                )
                row.number("amount", effect.count, MAX_TIMES)
            case e.DiscardZombieCards():
                fields["items"] = [catalog.zombie_cards.numbers[catalog.alike_cards[n]] for n in effect.numbers]
            case e.ActivateZombies():
                fields["subject"] = catalog.zombies.numbers.get(effect.zombie, -1)
            case e.Blast(xp=True):
                row.options.add("kills")
            case e.SetCar():
                fields["other"] = CAR_STATES.set_of(n for n in CAR_STATES.names if getattr(effect, n) is not None)
                fields["amount"] = CAR_STATES.set_of(name for name in CAR_STATES.names if getattr(effect, name))
            case e.TakeSeat():
                fields["amount"] = effect.seat == "driver"
            case e.SetSkill():
                fields["subject"] = catalog.changeable_skills.numbers[effect.skill]
                fields["amount"] = ["usual", True, False].index(effect.has)
            case e.MoveSpawn():
                self._place(row, "other", effect.to)
            case e.Do():
                row.number("amount", effect.times, MAX_TIMES)
            case e.Pick() | e.Choose():
                fields["amount"], fields["other"] = catalog.texts.numbers[effect.text], len(e.blocks_of(effect))

    def _door(self, row: "_Row", effect: e.SetDoor) -> None:
        if effect.between:
            row.fields["subject"] = door_between(self._catalog.mission, effect.between) or 0
        else:
            row.fill("subject", Term("door", (_of_the_moment("here"), _of_the_moment("there"))))
        if isinstance(effect.open, str):
            row.number("open", effect.open, 1, -1)
        row.options.update(["close"] if effect.open is False else [])
        row.options.update([] if effect.locked is None else ["lock" if effect.locked else "unlock"])


class Formulas:
    """The fields of a row that expressions fill in: for each its slot, its node, and its least and greatest value."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.formulas: list[tuple[int, int, int, int]] = []

    def count(self, place: int, value: int | str, most: int, least: int = 0) -> int:
        """One of a row of counts. Returns what stands there until the expression is worked out."""
        if not isinstance(value, str):
            return value
        self.formulas.append((SLOTS.numbers["counts"] + place, self._program.add(value), least, most))
        return 1

    def amount(self, slot: str, value: int | str, most: int, least: int = 0) -> int:
        return self.count(SLOTS.numbers[slot] - SLOTS.numbers["counts"], value, most, least)


class _Row(Formulas):
    def __init__(self, program: Program, options: set[str]) -> None:
        super().__init__(program)
        self.options = options
        self.fields: Fields = dict(zone=-1, other=-1, amount=0, condition=ALWAYS, formulas=self.formulas)

    def number(self, slot: str, value: int | str, most: int, least: int = 0) -> None:
        self.fields[slot] = min(self.amount(slot, value, most, least), most)

    def fill(self, slot: str, thing: str | Term) -> None:
        """With a zone, a car, an item or a door. If there is none, the effect does nothing."""
        self.formulas.append((SLOTS.numbers[slot], self._program.add(thing, "zone"), -1, MAX_VALUE))
