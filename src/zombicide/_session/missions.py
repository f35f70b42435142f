"""What a session can start, and how it starts it. Nothing here opens a file that a request names."""

from collections.abc import Mapping
from inspect import signature
from typing import Any

from msgspec.structs import asdict

from zombicide._board.team import choose_team
from zombicide._eaten.cards import Cards
from zombicide._eaten.game import KIND as CARD_GAME
from zombicide._eaten.limits import MAX_SEATS
from zombicide._engine import registry
from zombicide._files import Reader
from zombicide._session import replies
from zombicide._session.requests import Data, NewParams, Seating
from zombicide._session.screens import CARD_GAME_BRIEFING, survivor_title
from zombicide._text.messages import with_semicolons
from zombicide._util.names import Names
from zombicide._words import Words
from zombicide.content import SurvivorCard
from zombicide.content.limits import MAX_SURVIVORS
from zombicide.content.rules import read_rules
from zombicide.errors import ZombicideError
from zombicide.missions import Mission, mission_names
from zombicide.missions.scenario import free_roster
from zombicide.missions.special_rules import skill_tree


class Missions:
    def __init__(self, own: Mapping[str, Mission]) -> None:
        self._own, self._names = dict(own), list(dict.fromkeys([*mission_names(), *own]))

    def _find(self, mission: str | Data) -> Mission:
        if not isinstance(mission, str):
            return Mission.from_dict(mission)
        name = Names("mission", self._names)(mission)
        return self._own.get(name) or Mission.load(name)

    def listed(self, words: Words) -> replies.Missions:
        aim = words.say(CARD_GAME_BRIEFING)
        card_game = replies.MissionEntry(CARD_GAME.name, CARD_GAME.title, aim, None, "", None, None, 2, MAX_SEATS)
        return replies.Missions([*(_entry(name, self._find(name), words) for name in self._names), card_game])

    def roster(self, name: str | Data, players: int | None, words: Words) -> replies.Roster:
        if not registry.for_mission(name).has_missions:
            return replies.Roster(CARD_GAME.game(players).players, True, (), 0, [])
        mission = self._find(name)
        seats, team = choose_team(mission, 1 if players is None else players, None)
        fixed, cards = bool(mission.survivors), mission.content.survivors
        survivors = [
            replies.Named(each, survivor_title(words, each), _skills(words, cards.get(each)))
            for each in (team if fixed else free_roster(mission))
        ]
        return replies.Roster(
            seats, fixed, team, min(MAX_SURVIVORS - len(mission.companions), len(survivors)), survivors
        )

    def start(self, params: NewParams) -> Any:
        kind, others = registry.for_mission(params.mission), ("mission", *Seating.__struct_fields__)
        options = {key: value for key, value in asdict(params).items() if value is not None and key not in others}
        if foreign := options.keys() - signature(kind.game).parameters.keys():
            raise ZombicideError(f"{kind.title} has no option '{min(foreign)}'")
        mission = self._find(params.mission) if kind.has_missions else None
        if mission and params.rules is not None:
            reader = Reader("new")
            options["rules"] = read_rules(reader, params.rules, mission.edition)
            reader.problems.check()
        if params.cards is not None:
            options["cards"] = Cards.from_dict(params.cards)
        return kind.start(mission, **options)


def _entry(name: str, mission: Mission, words: Words) -> replies.MissionEntry:
    seats = 1 + max((each.player for each in mission.survivors), default=0)
    return replies.MissionEntry(
        name=name,
        title=words.say(mission.name),
        briefing=words.say(mission.briefing),
        edition=mission.edition,
        source=mission.source,
        difficulty=mission.difficulty,
        zones=len(mission.board.zones),
        min_players=seats,
        max_players=seats if mission.survivors else mission.max_players,
    )


def _skills(words: Words, card: SurvivorCard | None) -> str:
    return words._wording.say(with_semicolons(skill_tree(card))) if card else ""
