"""Every reader against the views, at each prompt of seeded random games."""

import ctypes
import random
from collections import Counter

import pytest
from support.c_api import Reader
from support.games import lively_choice, mission_of, mixed, new_game, play_out, play_with_edits, scripted, seconds
from support.table import ROAD, Table, at

import zombicide as z
from zombicide import eaten
from zombicide._eaten.cards import ZOMBIE_LEVELS
from zombicide.ai import HeuristicAgent
from zombicide.capi import header, table
from zombicide.content.skills import SKILL_NAMES

BOARD_GAMES = [*range(8), "everything", "downtown", "convoy", "bad_blood", "dog_days", *mixed(12), *scripted(8)]
BOARD_GAMES += ["city_blocks_2", "lost_and_found", *seconds(5)]
PROMPT_SORTS = {"kind": "prompt", "survivor": "survivor", "partner": "survivor"}
PROMPT_SORTS |= {"zone": "zone", "item": "item", "zombie": "zombie"}


def fields_of(record, names):
    return {name: getattr(record, name, None) for name in names}


def check_shared(read, view):
    state = read.state
    assert read.names["prompt"][read.call("prompt_kind")] == (view.prompt and view.prompt.kind)
    assert read.names["reason"][read.call("ending")] == (view.outcome and view.outcome.reason)
    assert read.call("round_number") == view.round
    key = ctypes.c_uint64()
    for player in range(state.players):
        assert read.call("info_key", player, ctypes.byref(key)) == 0
        assert key.value == state.info_key(player)
        size = table.observation_size(read.game, header.FLAT)
        observation = (ctypes.c_uint8 * size)()
        assert read.call("observe", player, header.FLAT, observation, size) == size
        assert bytes(observation) == state.observe(player).tobytes()


def check_survivors(read, view, mission):
    for who, (name, seen) in enumerate(view.survivors.items()):
        sorts = {"status": "status", "zone": "zone", "level": "level", "car": "car", "leader": "survivor"}
        found = read.struct("board_survivor", who, hands="item", **sorts)
        hands, unloaded = found.pop("hands"), found.pop("unloaded")
        assert read.names["survivor"][who] == name
        assert sorted(filter(None, hands)) == sorted(seen.hands)
        assert sorted(item for item, empty in zip(hands, unloaded, strict=True) if empty) == sorted(seen.empty_in_hands)
        assert found.pop("driving") == (seen.seat == "driver")
        assert found == fields_of(seen, found)
        assert read.by_name("item", "board_reserve", who) == Counter(seen.reserve)
        assert read.by_name("skill", "board_free_actions", who) == seen.free_actions
        if seen.status == "alive" and not seen.companion:
            given = [skill for item in (*seen.hands, *seen.reserve) for skill in mission.content.items[item].gives]
            given += [skill for each in view.survivors.values() if each.leader == name for skill in each.skills]
            assert set(read.by_name("skill", "board_skills", who)) == parts_of([*seen.skills, *given], mission)


def parts_of(skills, mission):
    own = mission.content.skills
    parts = {part for skill in skills if skill in own for part in parts_of(own[skill].like, mission)}
    return parts | {skill for skill in skills if skill in SKILL_NAMES.names}


def check_zones(read, view, mission):
    for number, (name, seen) in enumerate(view.zones.items()):
        assert read.by_name("zombie", "board_zombies", number, without=None) == seen.zombies
        assert read.by_name("item", "board_lying", number) == seen.items
        assert read.struct("board_zone", number) == {
            "is_room": mission.board.zones[name].kind == "room",
            "zombies": sum(seen.zombies.values()),
            "survivors": sum(1 << who for who, each in enumerate(view.survivors.values()) if each.zone == name),
            "noise_tokens": seen.noise_tokens,
            "permanent_noise": seen.permanent_noise,
            "objectives": sum(each.zone == name and not each.taken for each in view.objectives),
            "spawns": sum(each.zone == name and each.active for each in view.spawns),
            "is_dark": name in mission.board.dark,
            "crates": sum((each.zone or view.cars[each.car].zone) == name and not each.taken for each in view.crates),
        }


def variables_of(view):
    return {
        f"{name} {owner}".strip(): value
        for name, values in view.variables.items()
        for owner, value in ({"": values} if isinstance(values, int) else values).items()
    }


def steps_from(start, game):
    """A breadth-first search. Neighbors are seen at range 1 exactly when the way is open, except through a passage."""
    steps, queue = {start: 0}, [start]
    closed = [set(door.between) for door in game.view().doors if not door.open]
    passages = [pair for pair in game.mission.board.passages if set(pair) not in closed]
    for zone in queue:
        onward = [other for other, distance in game.sight(zone).items() if distance == 1]
        for other in [*onward, *(end for pair in passages if zone in pair for end in pair)]:
            if other not in steps:
                steps[other] = steps[zone] + 1
                queue.append(other)
    return steps


def check_board(game, rng):
    read, view = Reader(game.state), game.view()
    check_shared(read, view)
    prompt = read.struct("board_prompt", **PROMPT_SORTS)
    assert prompt == fields_of(view.prompt, z.Prompt.__struct_fields__)
    if rng.random() > 0.2 and not game.is_over:
        return
    overview = read.struct("board_overview", phase="phase", danger="level", active="survivor", loud_zone="zone")
    assert overview == fields_of(view, overview)
    check_survivors(read, view, game.mission)
    check_zones(read, view, game.mission)
    assert read.by_name("variable", "board_variables", without=None) == variables_of(view)
    for number, seen in enumerate(view.doors):
        door = read.struct("board_door", number, between="zone")
        assert door == {"between": list(seen.between), "open": seen.open, "locked": seen.locked}
    for number, seen in enumerate(view.goals):
        assert read.struct("board_goal", number) == {"done": seen.done, "needed": seen.needed}
    for number, name in enumerate(read.names["car"]):
        car = read.struct("board_car", number, zone="zone")
        assert car == fields_of(view.cars[name], car)
    number, zone = rng.choice(list(enumerate(read.names["zone"])))
    assert read.by_name("zone", "board_sight", number, without=header.NONE) == game.sight(zone)
    assert read.by_name("zone", "board_distances", number, without=header.NONE) == steps_from(zone, game)


@pytest.mark.parametrize("which", BOARD_GAMES)
def test_the_board_game_reads_as_its_view(which):
    """The missions with packs or triggers are also edited."""
    rng = random.Random(1)
    for chance, play in ("manual", play_out), ("auto", play_with_edits if "-" in str(which) else play_out):
        for game in play(new_game(which, 1, chance, max_rounds=8)):
            check_board(game, rng)


def test_variables_and_the_cards_on_the_floor():
    variables = {"siren": 3, "keys": {"each": "survivor", "value": 2}}
    table = Table(ROAD, ann=at("s1"), variables=variables, lying=[{"zone": "s1", "items": ["rice", "rice"]}])
    read = Reader(table.game.state)
    assert read.by_name("variable", "board_variables") == {"siren": 3, "keys ann": 2}
    assert read.by_name("item", "board_lying", read.names["zone"].index("s1")) == {"rice": 2}


def board_action(read, id):
    """The action that the fields of the struct spell, all of which it must use."""
    sorts = {name: name for name in ("verb", "zone", "survivor", "zombie", "item", "car", "skill", "zombie_card")}
    found = read.struct("board_action", id, of_setup=True, second_item="item", **sorts)
    found["driving"] = {None: None, 0: "passenger", 1: "driver"}[found["driving"]]
    order = ("verb", "zone", "car", "survivor", "zombie", "item", "second_item", "driving", "skill", "zombie_card")
    words = [str(found[name]) for name in (*order, "number") if found[name] is not None]
    return " ".join(words)


@pytest.mark.parametrize("which", BOARD_GAMES)
def test_every_id_and_size_of_the_board_game(which):
    game = z.Game(mission_of(which), seed=1, chance="table", track="zombies" if which == "downtown" else "all")
    read, view = Reader(game.state), game.view()
    for id in range(table.num_ids(read.game)):
        if id != read.state.num_actions:
            assert board_action(read, id) == str(read.state.action(id))
    assert read.struct("board_sizes", of_setup=True) == {
        **{name: len(getattr(view, name)) for name in ("zones", "doors", "survivors", "cars", "goals")},
        "items": len(game.mission.content.items),
        "zombie_types": len(view.supply),
        "skills": len(read.names["skill"]),
        "variables": len(variables_of(view)),
    }


def test_every_id_and_cost_of_the_card_game():
    state = eaten.Game(4, seed=1).state
    read, costs = Reader(state), (ctypes.c_int * 64)()
    for id in range(table.num_ids(read.game)):
        if id != state.num_actions:
            found = read.struct("eaten_action", id, of_setup=True, verb="verb", card="card", source="source")
            words = [str(found[name]) for name in ("verb", "player", "source", "card") if found[name] is not None]
            assert state.action_id(" ".join(words)) == id
    assert table.eaten_costs(read.game, costs, 64) == table.eaten_kinds(read.game) == len(read.names["card"])
    assert Counter(dict(zip(read.names["card"], costs, strict=False))) == Counter(state.view().costs)


def levels(cards):
    return tuple(None if card == header.NONE else ZOMBIE_LEVELS[card] for card in cards)


def check_cards(read, viewer, view):
    def pile(which, owner=header.NONE):
        return Counter(read.by_name("card", "eaten_pile", viewer, which, owner))

    prompt = read.struct("eaten_prompt", kind="prompt", mode="mode", origin="place")
    assert prompt == fields_of(view.prompt, eaten.Prompt.__struct_fields__)
    overview = read.struct("eaten_overview", mode="mode")
    assert overview == fields_of(view, overview)
    assert pile(header.EATEN_PLAYED) == Counter(view.played)
    assert pile(header.EATEN_SUPPLY) == view.supply
    assert pile(header.EATEN_ZOMBIE_DISCARDS) == Counter(f"zombie_{level}" for level in view.discarded_levels)
    assert levels(read.array("eaten_row", viewer, header.EATEN_HORDE, 0)) == view.horde
    assert levels(read.array("eaten_row", viewer, header.EATEN_RETURNED, 0)) == view.returned
    unplaced = view.zombie_deck - sum(level is not None for level in view.returned)
    for owner, seen in enumerate(view.players):
        seat = read.struct("eaten_seat", viewer, owner)
        assert seat.pop("is_zombie") == (seen.status == "zombie")
        assert seat == fields_of(seen, seat)
        assert pile(header.EATEN_HAND, owner) == Counter(seen.known)
        assert pile(header.EATEN_DISCARDS, owner) == seen.discards
        assert levels(read.array("eaten_row", viewer, header.EATEN_THREATS, owner)) == seen.threats
        if seen.status == "zombie":
            unplaced += seen.hand_size - len(seen.known)
        elif not view.outcome:
            placed = Counter(seen.known) + Counter(seen.discards) + Counter(view.played * (owner == view.active))
            assert pile(header.EATEN_DECK, owner) == Counter(seen.owned) - placed
    assert pile(header.EATEN_ZOMBIE_DECK).total() == unplaced


def check_whole(read, views):
    """Each hand as its owner sees it, and each returned zombie as whoever returned it does."""
    for owner, view in enumerate(views):
        hand, deck = (
            Counter(read.by_name("card", "eaten_pile", header.EATEN_WHOLE, which, owner))
            for which in (header.EATEN_HAND, header.EATEN_DECK)
        )
        assert hand == Counter(view.players[owner].hand)
        assert deck.total() == view.players[owner].deck_size
        assert read.struct("eaten_seat", header.EATEN_WHOLE, owner) == read.struct("eaten_seat", owner, owner)
    returned = tuple(max(filter(None, each)) for each in zip(*(view.returned for view in views), strict=True))
    assert levels(read.array("eaten_row", header.EATEN_WHOLE, header.EATEN_RETURNED, 0)) == returned


def test_the_card_game_reads_as_each_viewer_s_view():
    prompts, returned = set(), set()
    for seed in range(9):
        players, rng, agent = 2 + seed % 3, random.Random(seed), HeuristicAgent(seed=seed)
        game = eaten.Game(players, seed=seed, chance="manual" if seed % 2 else "auto", first=seed % 2, max_rounds=12)
        while True:
            read, views = Reader(game.state), [game.view(seat) for seat in range(players)]
            check_shared(read, views[0])
            check_whole(read, views)
            for viewer, view in [*enumerate(views), (header.EATEN_SPECTATOR, game.view())]:
                check_cards(read, viewer, view)
                returned.update(view.returned)
            if game.is_over:
                break
            prompts.add(game.prompt.kind)
            # At random, survivors are eaten before they have bought anything.
            sound = game.prompt.kind in ("mode", "play") and rng.random() < 0.9
            game.apply(read.state.action(agent.choose(read.state)) if sound else lively_choice(game, rng))
    assert prompts >= set(read.names["prompt"]) - {None, "steal"}
    assert None in returned and len(returned) > 2
