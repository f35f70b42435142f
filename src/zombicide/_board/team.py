"""Who plays: the team that a mission and the arguments of a game call for."""

from collections.abc import Iterable

from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.codes import MAX_PLAYERS
from zombicide._text.english import counted
from zombicide._text.messages import message
from zombicide._util.names import Names
from zombicide.content.limits import MAX_SURVIVORS
from zombicide.errors import IllegalAction, Refusal, ZombicideError
from zombicide.missions import Mission
from zombicide.missions.format import Survivor
from zombicide.missions.goals import Escape, Occupy, for_players
from zombicide.missions.scenario import dealt_team, recruits, team_size


def choose_team(mission: Mission, players: object, survivors: Iterable[str] | None) -> tuple[int, tuple[str, ...]]:
    """Checks a game's arguments, and returns the number of players and the names of those who start."""
    if mission.survivors:
        seats, names = 1 + max(each.player for each in mission.survivors), tuple(s.name for s in mission.survivors)
        whole_number("players", players, 1, MAX_PLAYERS)
        if survivors is not None and _named(Names("survivor", names), survivors) != names:
            raise ZombicideError(f"this mission has a fixed team: {', '.join(names)}")
        return seats, names

    seats = whole_number("players", players, 1, mission.max_players)
    roster = mission.content.survivors
    if survivors is not None:
        names = _named(Names("survivor", roster), survivors)
    else:
        wanted, names = team_size(mission, seats), dealt_team(mission, seats)
        if len(names) < wanted:
            raise ZombicideError(
                f"a game for {counted(seats, 'player')} needs {wanted} survivors, and the roster has {len(names)}"
            )
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ZombicideError(f"survivors names {twice} twice")
    if companion := next((each.name for each in mission.companions if each.name in names), None):
        raise ZombicideError(f"{companion} is a companion in this mission, and cannot be on the team")
    fewest, most = 1 if mission.survivors_per_player == 0 else seats, MAX_SURVIVORS - len(mission.companions)
    if not fewest <= len(names) <= most:
        raise ZombicideError(f"{counted(seats, 'player')} can play {fewest} to {most} survivors, not {len(names)}")
    return seats, names


def _named(known: Names, survivors: object) -> tuple[str, ...]:
    if isinstance(survivors, Iterable) and not isinstance(survivors, str | bytes):
        names = tuple(survivors)
        if all(isinstance(name, str) for name in names):
            return tuple(map(known, names))
    raise ZombicideError(f"survivors must be a list of names, not {safe_repr(survivors)}")


def full_team(
    mission: Mission, players: int, names: tuple[str, ...], replacements: tuple[str, ...]
) -> tuple[Survivor, ...]:
    """Every slot of the team, but for the companions. Recruits and replacements come last, and have no zone."""
    each, extra = divmod(len(names), players)
    seats = [seat for seat in range(players) for _ in range(each + (seat < extra))]
    team = mission.survivors or tuple(
        Survivor(name=name, player=seat, zone=mission.start or "") for name, seat in zip(names, seats, strict=True)
    )
    team = (*team, *(Survivor(name=name, hands=()) for name in recruits(mission, names)))
    team = team[: MAX_SURVIVORS - len(mission.companions)]
    present = {each.name for each in team} | {each.name for each in mission.companions}
    for goal in (for_players(each, players) for each in mission.goals):
        if isinstance(goal, Escape | Occupy) and isinstance(goal.survivors, int) and goal.survivors > len(team):
            raise ZombicideError(f"the goal '{goal}' cannot be met by a team of {len(team)}")
        if absent := set(getattr(goal, "named", ())) - present:
            raise ZombicideError(f"the goal '{goal}' cannot be met by a team without {min(absent)}")
    if len(set(replacements) & set(mission.content.survivors) - present) < len(replacements):
        raise ZombicideError("a replacement must be an unused survivor of the roster")
    if len(present) + len(replacements) > MAX_SURVIVORS:
        raise IllegalAction(
            Refusal.IMPOSSIBLE_EDIT, message("a game has room for {most} survivors, dead or alive", most=MAX_SURVIVORS)
        )
    return *team, *(Survivor(name=name, hands=()) for name in replacements)
