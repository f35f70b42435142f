"""A game of Zombicide."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from zcore.board.read import queries
from zombicide._board import actions, events, opening
from zombicide._board.attacks import AttackOption, attacks
from zombicide._board.events import AnyEvent
from zombicide._board.forecast import Forecast, forecast
from zombicide._board.preview import Preview, preview
from zombicide._board.replacements import unused_survivors, with_room_for
from zombicide._board.setup import BoardSetup, prepare
from zombicide._board.view import Prompt, View
from zombicide._board.walking import Path, reach
from zombicide._engine.arguments import chance_mode, safe_repr
from zombicide._engine.codes import CHANCE_MODES, Numbering
from zombicide._engine.records import Action
from zombicide._engine.registry import GameKind
from zombicide._game import Answer, BaseGame
from zombicide._text.messages import message
from zombicide._util.names import Names
from zombicide._util.notebook import draw_svg
from zombicide.content import Rules
from zombicide.content.glossary import glossary
from zombicide.content.rule_lines import rule_entries
from zombicide.errors import IllegalAction, Refusal, ZombicideError
from zombicide.missions import Mission
from zombicide.missions.effects import EditEffect
from zombicide.missions.special_rules import mission_glossary

__all__ = ["Game"]

#: The prompts that are answered with a bare number, and the verb that the number goes with.
NUMBER_VERBS = {"roll": "hits", "ones": "ones", "sixes": "sixes", "zombie_card": "card", "die": "die"}


class Game(BaseGame[Prompt, View, actions.AnyAction, AnyEvent]):
    """A game of Zombicide, with its story so far.

    :param mission: A shipped mission's name, the path of a mission file, or a :class:`Mission`.
    :param players: The number of seats, 1 to 6. A mission with a fixed team sets it.
    :param survivors: Distinct names from the roster, at least one a player. They are dealt to the players in blocks
        as even as can be. By default the usual number are taken in roster order.
    :param first: The seat that plays first in the first round. By default the rules decide.
    :param rules: The switches; by default the mission's.
    :param seed: Any integer. By default one is drawn, and kept in :attr:`seed`.
    :param chance: With ``"manual"``, every roll and draw is a prompt for the caller to answer. With ``"table"`` it is
        asked even if it has one outcome, and any card of the box is accepted.
    :param max_rounds: After this round the game is over and truncated.
    :param track: With ``"zombies"``, survivors are only figures with XP. The game waits at the prompt ``table``, where
        :meth:`edit` reports what they did and ``apply("zombies")`` plays the rest of the round.
    """

    _setup_type = BoardSetup
    _setup: BoardSetup
    _turn_boundary = "turn_ended"

    def __init__(
        self,
        mission: Mission | str | os.PathLike[str],
        *,
        players: int = 1,
        survivors: Iterable[str] | None = None,
        first: int | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        chance: Literal["auto", "manual", "table"] = "auto",
        max_rounds: int | None = None,
        track: Literal["all", "zombies"] = "all",
    ) -> None:
        table = chance_mode(chance, CHANCE_MODES.names) == CHANCE_MODES.numbers["table"]
        self._begin(prepare(mission, players, survivors, rules, max_rounds, track, table, first), seed, chance)

    @property
    def mission(self) -> Mission:
        """The mission being played."""
        return self._setup.options.mission

    @property
    def rules(self) -> Rules:
        """The switches in force."""
        return self._setup.options.rules

    def edit(self, *effects: EditEffect | Mapping[str, Any], revision: int | None = None) -> tuple[AnyEvent, ...]:
        """Changes the position, at an ``action``, ``activate`` or ``table`` prompt, and returns the events.

        Each effect is a dictionary, as in a mission file, or a record of :mod:`zombicide.effects`. All are applied or,
        with an :class:`~zombicide.IllegalAction`, none. Whatever they leave to be chosen or drawn is asked afterwards.
        The edit is saved, replayed and undone like an answer. A ``recruit`` may name any of :attr:`unused_survivors`.
        """
        start = self._now
        ready, setup = with_room_for(start, effects)
        return self._edit(start, ready, setup.editor.to_text(effects), revision)

    @property
    def unused_survivors(self) -> tuple[str, ...]:
        """Those of the roster who have not been in this game, and whom the mission will not bring in."""
        view = self.view()
        waiting = [name for name in self._setup.options.replacements if view.survivors[name].status == "waiting"]
        return *waiting, *unused_survivors(self._setup)

    def replace_survivor(
        self, dead: str, survivor: str, *, zone: str | None = None, revision: int | None = None
    ) -> tuple[AnyEvent, ...]:
        """Gives a dead survivor's player one of :attr:`unused_survivors`, with no cards and no experience.

        This house rule is an :meth:`edit`. The ``zone`` is by default the mission's start, or else that of the team.
        """
        team = self._setup.catalog.survivors
        dead = team.names[_number("survivor", team, dead)]
        if (card := self.view().survivors[dead]).status != "dead":
            raise IllegalAction(Refusal.IMPOSSIBLE_EDIT, message("{survivor} is not dead", survivor=dead))
        recruit = {"kind": "recruit", "survivor": survivor, "player": card.player}
        zone = self.mission.start if zone is None else zone
        return self.edit(recruit if zone is None else recruit | {"zone": zone}, revision=revision)

    def sight(self, zone: str) -> dict[str, int]:
        """The range of every zone that is seen from there now."""
        names = self._setup.catalog.zones.names
        return {names[seen]: distance for seen, distance in queries.sight(self._state, self._zone(zone)).items()}

    def routes(self, zone: str) -> tuple[str, ...]:
        """The zones, in board order, that the zombies there would step to now, or a Walker if there are none.

        Empty if they would attack or stay.
        """
        return tuple(self._setup.catalog.zones.names[step] for step in queries.routes(self._state, self._zone(zone)))

    def reach(self) -> dict[str, Path]:
        """Each other zone to which the active survivor can walk in this turn, with the cheapest way, cheapest first.

        It is empty except at the ``action`` prompt, and for a survivor in a car. No door is opened on the way, and a
        path ends where a trigger would ask a question or draw a card.
        """
        return reach(self._setup, self._state)

    def attacks(self, survivor: str) -> tuple[AttackOption, ...]:
        """Each way in which the survivor's hands could attack, melee first, whether or not there is a target."""
        catalog = self._setup.catalog
        return attacks(catalog, self._state, _number("survivor", catalog.survivors, survivor))

    def preview(self, action: Answer) -> Preview:
        """Without playing it: a legal action's cost, its noise and, for an attack or a drive, the odds of each result.

        The odds are exact, given these choices inside the action. Dice are re-rolled when that raises the expected
        score: a point for each kill or hit on the Abomination, less one for each wound. Hits go to the type with the
        highest ``min_damage``, then the least ``spray``, the most ``actions`` and the most ``xp``, and among survivors
        in team order. Nobody blocks. Trick Shot aims both rolls at one zone, and a car stops in the zone named. At each
        of those prompts but ``block``, any answer can be previewed in turn, for the rest of the attack. An action that
        is not legal raises :class:`~zombicide.IllegalAction`, and one with over 200,000 results
        :class:`~zombicide.ZombicideError`.

        Misses that hit friends go to the one with the most health left. A fast drive is previewed at its second
        ``drive``, which gives the attacks on both zones. Sixes that add dice are followed until more hits would change
        nothing, or until all longer runs together are rarer than one in a billion.

        For ``use``, ``objective`` and the answers within effects, the odds go through the mission's dice and random
        picks, and tell at which values its variables end. They stop at a trigger, and at the players' next ``choice``,
        whose answers can be previewed in turn. Cards are gone through only in a survivor's turn, if the effects go on
        to set, attack, blast or wound, and for up to 20,000 answers. Any other question gets ``done``, or else
        its first answer.
        """
        if refusal := self.why_not(action):
            raise refusal
        return preview(self._setup, self._state, self._setup.action_id(action))

    def forecast(self) -> Forecast:
        """What the zombies would do if their activation came now, with every further step and any shortage.

        Each bite goes to the survivor there with the most health left, the first in team order. Nobody blocks, and
        zombies that are steered take the first of their :meth:`routes`. Nothing spawns, nothing is converted, and no
        trigger fires. If the game would end, it stops there.
        """
        return forecast(self._setup, self._state)

    def _spelt_out(self, entry: str) -> str:
        kind = self.prompt.kind if self.prompt else ""
        if kind == "equipment" and entry.lower().partition(" ")[0] != "draw":
            return f"draw {entry}"  # A misspelt name is then refused as a card, with a guess at the right one.
        is_number = kind in NUMBER_VERBS and entry.lstrip("#-").isdecimal()
        return f"{NUMBER_VERBS[kind]} {entry.lstrip('#')}" if is_number else entry

    def _answers_meant(self, answer: Action | str) -> Iterator[Action | str]:
        """A move to a zone that is further than one move stands for the cheapest walk there."""
        if (refusal := self.why_not(answer)) and refusal.code == Refusal.NO_WAY:
            move, view = self._setup.action(self._setup.action_id(answer)), self.view()
            if isinstance(move, actions.Move) and move.zone != view.survivors[view.active or ""].zone:
                if path := self.reach().get(move.zone):
                    return iter(path.actions)
                cause = message("{survivor} cannot walk to {zone} in this turn", survivor=view.active, zone=move.zone)
                raise IllegalAction(Refusal.NO_WAY, cause)
        return iter([answer])

    def _zone(self, zone: str) -> int:
        return _number("zone", self._setup.catalog.zones, zone)

    def _repr_svg_(self) -> str:
        return draw_svg(self)

    def __repr__(self) -> str:
        return f"<Game of {self.mission.name!r}, round {self.view().round}: {self.outcome or self.prompt}>"


def _number(what: str, known: Numbering, name: object) -> int:
    if not isinstance(name, str):
        raise ZombicideError(f"expected the name of a {what}, not {safe_repr(name)}")
    return known.numbers[name if name in known.numbers else Names(what, known.names)(name)]


KIND = GameKind(
    name=BoardSetup.game,
    long_name="zombicide",
    title="Zombicide",
    game=Game,
    has_missions=True,
    cooperative=True,
    has_secrets=BoardSetup.has_secrets,
    options=("players", "survivors", "first", "rules"),
    view=View,
    actions=actions,
    events=events,
    glossary=lambda game: (
        rule_entries(Rules()) | glossary(None) if game is None else mission_glossary(game.mission, game.rules)
    ),
    mission_warnings=opening.warnings,
)
