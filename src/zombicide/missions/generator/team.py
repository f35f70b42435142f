"""Who plays, where they begin, and what they hold."""

from zombicide._text.english import counted
from zombicide.missions.generator.draft import Draft, Length

_DOOR_TOOLS = ("crowbar", "fire_axe")


def choose_start(draft: Draft) -> None:
    layout, draws = draft.layout, draft.draws
    edge = [street for street in layout.main_streets if street in layout.outskirts]
    if draft.length > Length.TINY and draws.chance(14):
        start = draws.pick(layout.rooms)
    else:
        start = draws.pick(edge if edge and draws.chance(60) else layout.main_streets)
    draft.starts.append(start)
    draft.keys["start"] = start


def choose_team(draft: Draft) -> None:
    draws = draft.draws
    sort = draws.weighted({"dealt": 76, "armed": 11, "unarmed": 3, "fixed": 7, "small": 3})
    if sort == "armed":
        tools = draws.some(_DOOR_TOOLS, draws.between(1, 2))
        # With more cards than survivors, the team might not be dealt a tool.
        count = draft.edition.team or draws.between(3, 4)
        draft.keys["starting_cards"] = tools + [draft.weapon() for _ in range(count - len(tools))]
    elif sort == "unarmed":
        draft.keys["starting_cards"] = [draws.pick(_DOOR_TOOLS)]
        draft.keys["decks"] = {"top": [draft.weapon() for _ in range(draws.between(2, 4))]}
    elif sort == "fixed":
        _fixed_team(draft)
    elif sort == "small":
        draft.keys |= {"survivors_per_player": 1, "starting_cards": [draws.pick(_DOOR_TOOLS)]}
        draft.smallest_team = 1


def _fixed_team(draft: Draft) -> None:
    """Only a fixed team can begin in two places, and it settles the number of players."""
    draws = draft.draws
    draft.team = draws.some(draft.team, draws.between(3, 6))
    draft.smallest_team = size = len(draft.team)
    players = draws.weighted({1: 3, 2: 2, 3: 1})
    if draws.chance(75):
        draft.starts.append(draft.nearest(draft.away(draft.layout.main_streets), draws.between(3, 8)))
    has_gear, xp = draws.chance(50), draws.weighted({0: 6, 3: 1, 7: 2})
    groups = len(draft.starts)
    for number, name in enumerate(draft.team):
        survivor = draft.add("survivors", name=name, player=number * players // size, xp=xp)
        survivor["zone"] = draft.starts[number % groups]
        if has_gear:
            survivor["hands"] = [draws.pick(_DOOR_TOOLS) if number < 2 else draft.weapon()]
    draft.keys["max_players"] = players
    split = ", who begin in two groups" if groups > 1 else ""
    draft.briefing.append(f"For {counted(players, 'player')} with {size} survivors{split}.")
