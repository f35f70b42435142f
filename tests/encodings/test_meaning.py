"""Each feature of the graph says what the views, the map, the previews and the mission say."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from support.card_table import CARDS
from support.games import mission_of, mixed, scripted, seconds
from support.positions import CARD_GAMES, after, listed, start, walk
from support.table import ROAD, Table, at, do, trigger

import zombicide as z
from zombicide import eaten

BOARDS = ["downtown", "everything", *mixed(5), *scripted(5), "city_blocks_2", *seconds(6)]
LEVELS = ["blue", "yellow", "orange", "red"]


def labelled(state, player=0):
    """The graph, with each array that has features as a record array, such as ``graph.zones[3]["noise"]``.

    ``zones`` has the features of ``fixed_zones`` too, and so on.
    """
    arrays, spec = state.observe(player, encoding="graph"), state.encoding_spec("graph").arrays
    for name, array in spec.items():
        if array.features and not name.startswith("fixed_"):
            parts = [part for part in (f"fixed_{name}", name) if part in spec]
            fields = [(label, array.dtype) for part in parts for label in spec[part].features]
            arrays[name] = np.concatenate([arrays[part] for part in parts], -1).view(fields)[..., 0]
    return SimpleNamespace(**arrays)


def assert_row(row, **expected):
    assert {label: int(row[label]) for label in expected} == expected


def marked(row, prefix):
    return [label.removeprefix(prefix) for label in row.dtype.names if label.startswith(prefix) and row[label]]


def counts(names, column):
    return {name: count for name, count in zip(names, column.tolist(), strict=False) if count}


def name_at(names, index):
    return None if index < 0 else list(names)[index]


def check_zones(graph, view, items):
    for i, (name, zone) in enumerate(view.zones.items()):
        assert_row(
            graph.zones[i],
            zombies=sum(zone.zombies.values()),
            noise=zone.noise_tokens,
            permanent_noise=zone.permanent_noise,
            survivors=sum(each.zone == name for each in view.survivors.values()),
            cars=sum(car.zone == name and not car.escaped for car in view.cars.values()),
            objectives=sum(each.zone == name and not each.taken for each in view.objectives),
            spawn_points=sum(spawn.zone == name for spawn in view.spawns),
            active_spawns=sum(spawn.zone == name and spawn.active for spawn in view.spawns),
        )
        assert graph.zombies[i].tolist() == list(zone.zombies.values())
        assert counts([items[card] for card in graph.portable_cards], graph.lying_cards[i]) == zone.items


def check_ways(graph, view, board):
    assert board.zones == tuple(view.zones)
    assert np.array_equal(graph.distances, board.open_distances + 1)
    assert np.array_equal(graph.sight > 0, (graph.sight > 0) | (board.sight >= 0))
    assert not all(door.open for door in view.doors) or np.array_equal(graph.sight, board.sight + 1)
    for sight, zone in zip(graph.survivor_sight, graph.survivor_pointers["zone"], strict=True):
        assert np.array_equal(sight, (board.sight[zone] + 1) * (zone >= 0))
    ends, adjacency = graph.link_pointers[graph.links["open"] == 1], np.zeros_like(board.adjacency)
    adjacency[ends["zone"], ends["other_zone"]] = adjacency[ends["other_zone"], ends["zone"]] = True
    assert np.array_equal(adjacency, board.adjacency)
    assert graph.links["door"].sum() == len(view.doors)
    for link, ends, door in zip(graph.links, graph.link_pointers, view.doors, strict=False):
        assert {board.zones[end] for end in ends.tolist()} == set(door.between)
        assert_row(link, open=door.open)
        assert door.open or link["locked"] == door.locked


def check_team(graph, view, items, player):
    for i, (name, each) in enumerate(view.survivors.items()):
        row, pointers, cards = graph.survivors[i], graph.survivor_pointers[i], graph.inventories[i]
        assert_row(row, seat=each.player, own=each.player == player, xp=each.xp, wounds=each.wounds)
        assert_row(row, in_turn=name == view.active, gifted_actions=each.gifted_actions, driving=each.seat == "driver")
        assert_row(row, cards=len(each.hands + each.reserve), seated=bool(each.car), activated=each.activated)
        assert_row(row, trade_partner=bool(view.prompt and view.prompt.partner == name))
        assert_row(row, health=each.health, companion=each.companion)
        assert name_at(view.survivors, pointers["leader"]) == each.leader
        assert marked(row, "status_") == [each.status] and LEVELS[row["level"]] == each.level
        skills = marked(graph.skill_offers[i, 0], "offers_") if row["companion"] else marked(row, "has_")
        assert {skill for skill in each.skills if f"has_{skill}" in row.dtype.names} <= set(skills)
        assert (name_at(view.zones, pointers["zone"]), name_at(view.cars, pointers["car"])) == (each.zone, each.car)
        held = [items[pointers[hand]] for hand in ("first_hand", "second_hand") if pointers[hand] >= 0]
        assert sorted(held) == sorted(each.hands)
        columns = ["in_hand", "in_reserve", "empty_in_hand", "empty_in_reserve"]
        for column, names in zip(
            columns, [held, each.reserve, each.empty_in_hands, each.empty_in_reserve], strict=True
        ):
            assert counts(items, cards[column]) == Counter(names)


def check_table(graph, view, items):
    prompt, piles = view.prompt, graph.card_counts
    assert marked(graph.prompt, "prompt_") == [prompt.kind if prompt else "none"]
    assert (marked(graph.prompt, "phase_"), marked(graph.prompt, "danger_")) == ([view.phase], [view.danger])
    assert_row(graph.prompt, round=view.round, rounds_left=8 - view.round, first_player=view.first_player)
    assert_row(graph.prompt, won=bool(view.outcome and view.outcome.won), bites_left=(prompt and prompt.bites) or 0)
    if view.active and prompt:
        assert_row(graph.prompt, actions_left=view.survivors[view.active].actions_left)
    assert counts(items, piles["deck"] + piles["on_top"]) == view.decks.equipment
    assert counts(items, piles["discards"]) == view.decks.equipment_discards
    assert tuple(counts(items, piles["in_pimpmobiles"])) == view.decks.pimpmobile
    assert graph.zombie_decks[0].sum() == sum(view.decks.zombie.values())
    assert graph.zombie_types["supply"].tolist() == list(view.supply.values())
    for row, pointers, cargo, car in zip(graph.cars, graph.car_pointers, graph.cargo, view.cars.values(), strict=False):
        assert_row(row, police=car.kind == "police", drivable=car.drivable, noise=car.noise, escaped=car.escaped)
        assert (name_at(view.zones, pointers["zone"]), counts(items, cargo)) == (car.zone, car.cargo)
    for row, pointers, objective in zip(graph.objectives, graph.objective_pointers, view.objectives, strict=False):
        assert (name_at(view.zones, pointers["zone"]), not row["lying"]) == (objective.zone, objective.taken)
    for pointers, crate in zip(graph.crates, view.crates, strict=False):
        zone = view.cars[crate.car].zone if crate.car else crate.zone
        expected = (None, None) if crate.taken else (zone, crate.car)
        assert (name_at(view.zones, pointers["zone"]), name_at(view.cars, pointers["car"])) == expected
    for i, (row, goal) in enumerate(zip(graph.goals, view.goals + view.losses, strict=False)):
        assert_row(row, wins=i < len(view.goals), loses=i >= len(view.goals), done=goal.done, needed=goal.needed)
        assert_row(row, holds=goal.done == goal.needed, progress=255 * goal.done // goal.needed)


def check_actions(graph, state, view, items):
    ids = listed(graph.legal_ids)
    assert ids == (() if state.to_act == z.CHANCE else state.legal_ids())
    assert not graph.actions[len(ids) :].view(np.uint8).any()
    assert (graph.action_pointers[len(ids) :].view(np.int16) == -1).all()
    axes = {"zone": view.zones, "survivor": view.survivors, "card": items, "other_card": items, "car": view.cars}
    axes["zombie_type"] = view.supply
    for row, pointers, action in zip(graph.actions, graph.action_pointers, map(state.action, ids), strict=False):
        named = {axis: name_at(names, pointers[axis]) for axis, names in axes.items()}
        fields = action.to_dict()
        assert marked(row, "verb_") == [fields.pop("kind")]
        if "target" in fields:
            assert fields["target"] == (named["zombie_type"] or named["survivor"]) and named["zone"] == view.prompt.zone
        elif not fields and view.prompt.survivor:
            assert (named["survivor"], named["zone"]) == (view.prompt.survivor, view.survivors[named["survivor"]].zone)
        assert_row(row, both_hands=fields.get("weapon") == "both")
        for field, value in fields.items():
            axis = {"item": "card", "weapon": "card", "first": "card", "second": "other_card"}.get(field, field)
            assert axis not in named or value in (named[axis], "both")
        assert "seat" not in fields or row["as_driver"] == (fields["seat"] == "driver")
        assert (pointers["skill"] >= 0) == ("skill" in fields)
        if f"gives_{fields.get('skill')}" in graph.skills.dtype.names:
            assert marked(graph.skills[pointers["skill"]], "gives_") == [fields["skill"]]


@pytest.mark.parametrize("which", BOARDS)
def test_a_board_games_graph_agrees_with_its_view(which):
    items = sorted(mission_of(which).content.items)
    for step, state in enumerate(walk(start(which, chance="manual"), steps=240)):
        if step % 8 == 0 or state.prompt_kind not in ("action", "activate", "zombie_card", "equipment", "trade"):
            graph, view = labelled(state, step % state.players), state.view()
            check_zones(graph, view, items)
            check_ways(graph, view, state.map)
            check_team(graph, view, items, step % state.players)
            check_table(graph, view, items)
            check_actions(graph, state, view, items)


def test_prices_and_dice_are_those_of_the_preview_and_the_roll():
    seen = Counter()
    for state in (each for which in BOARDS for each in walk(start(which, chance="manual"), steps=90)):
        if state.prompt_kind != "action":
            continue
        game, rows = z.Game.from_state(state), labelled(state).actions
        for row, action in zip(rows, map(state.action, state.legal_ids()), strict=False):
            if seen[action.kind, row["cost"]] < 25 and action.kind != "drive":
                preview = game.preview(action)
                assert_row(row, cost=preview.cost, free=preview.free_action is not None)
                seen.update([action.kind, (action.kind, row["cost"]), f"cost {preview.cost}"])
            if action.kind in ("melee", "shoot") and not row["both_hands"]:
                roll = after(state, state.action_id(action)).prompt
                rolls = roll is not None and roll.kind == "roll"
                assert_row(row, **{key: getattr(roll, key) if rolls else 0 for key in ("dice", "accuracy", "damage")})
                seen["roll" if rolls else "no roll"] += 1
    assert min(seen[each] for each in ("move", "shoot", "melee", "roll", "no roll", "cost 0", "cost 2")) > 0


@pytest.mark.parametrize("which", BOARDS)
def test_cards_and_zombies_are_described_by_their_figures(which):
    state, mission = start(which), mission_of(which)
    graph, items, types = labelled(state), sorted(mission.content.items), list(state.view().supply)
    for row, pairs, name in zip(graph.cards, graph.card_pairs, items, strict=True):
        item = mission.content.items[name]
        assert_row(row, dual=item.dual, blocks_wound=item.blocks_wound, ambush=item.ambush, wound=name == "wounded")
        assert_row(row, opens_quietly=item.opens_doors == "quiet", opens_loudly=item.opens_doors == "loud")
        assert_row(row, extra_draws=item.extra_draws, combined=bool(item.made_of))
        assert set(counts(items, pairs["made_of"])) == set(item.made_of)
        assert set(counts(items, pairs["rerolls"])) == set(item.rerolls)
        for use, attack in ("melee", item.melee), ("ranged", item.ranged):
            keys = ["dice", "accuracy", "damage", "loud", "reloads", "picks_targets", "kills_all"]
            assert_row(row, **{f"{use}_{key}": getattr(attack, key) if attack else 0 for key in keys})
        assert (row["ranged_nearest"], row["ranged_farthest"]) == (item.ranged.range if item.ranged else (0, 0))
    for row, pairs, name in zip(graph.zombie_types, graph.zombie_type_pairs, types, strict=True):
        kind = mission.content.zombies[name]
        assert_row(row, **{key: getattr(kind, key) for key in ("actions", "speed", "xp", "spray", "splits")})
        assert_row(row, figures=mission.supply[name], among_survivors=kind.rank == 1)
        if name != "abomination" and kind.min_damage < 10:
            assert_row(row, damage_needed_melee=0 if "melee" in kind.immune else kind.min_damage)
        assert counts(types, pairs["escorted_by"]) == {escort: n for escort, n in kind.escort.items() if n}
        assert list(counts(types, pairs["leaves"])) == [kind.leaves] * bool(kind.leaves)
    ranks = [mission.content.zombies[name].rank for name in types]
    assert graph.zombie_types["rank"].tolist() == [sorted({1, *ranks}).index(rank) for rank in ranks]


def test_goals_triggers_and_effects_point_at_what_they_name():
    effects = [do("place_zombies", zone="s5", runner=2), do("give", item="rifle", survivor="bob")]
    table = Table(
        ROAD,
        ann=at("s1"),
        bob=at("s1"),
        types={"brute": {"rank": 1}},
        objectives=[{"zone": "s2"}, {"zone": "s3", "color": "blue"}],
        goals=[
            do("take_objectives", color="blue"),
            do("kill", count=7, zombie="fatty"),
            do("carry", items={"rice": 2}),
        ],
        triggers=[trigger(do("zone_entered", zone="s4", survivor="bob"), *effects)],
    )
    graph, items = labelled(table.game.state), sorted(table.game.mission.content.items)
    kinds = [marked(row, "condition_") for row in graph.goals]
    assert kinds == [["take_objectives"], ["kill"], ["carry"], ["zone_entered"]]
    assert graph.goal_objectives[0].tolist() == [0, 1]
    assert (graph.goals[1]["count"], graph.goal_zombie_types[1].tolist()) == (7, [0, 0, 1, 0, 0])
    assert counts(items, graph.goal_cards[2]["needed"]) == {"rice": 2}
    assert (graph.goal_zones[3].tolist(), graph.goal_survivors[3].tolist()) == ([0, 0, 0, 1, 0, 0], [0, 1])
    assert [marked(row, "effect_") for row in graph.effects] == [["place_zombies"], ["give"]]
    assert graph.effect_pointers[["goal", "zone", "survivor"]].tolist() == [(3, 4, -1), (3, -1, 1)]
    assert (graph.effect_zombies[0].tolist(), counts(items, graph.effect_cards[1])) == ([0, 2, 0, 0, 0], {"rifle": 1})
    assert graph.zombie_types["among_survivors"].tolist() == [0, 0, 0, 0, 1]


@pytest.mark.parametrize("which", CARD_GAMES)
def test_a_card_games_graph_agrees_with_its_view(which):
    names, levels = start(which)._setup.kinds.names, [1, 2, 4, 6, 8]
    for step, state in enumerate(walk(start(which, chance="manual"), steps=200)):
        player = step % state.players
        graph, view, prompt = labelled(state, player), state.view(player), state.prompt
        assert marked(graph.prompt, "prompt_") == [state.prompt_kind or "none"]
        assert_row(graph.prompt, round=view.round, attrition=view.attrition, horde=len(view.horde))
        for key in "total", "budget":
            assert getattr(prompt, key, None) in (None, graph.prompt[key])
        assert tuple(levels[card] for card in listed(graph.horde)) == view.horde
        returned = graph.returned["card"][: graph.prompt["returned"]][::-1]
        assert tuple(name_at(levels, card) for card in returned) == view.returned
        assert counts(names, graph.card_counts["supply"]) == view.supply
        assert counts(names, graph.card_counts["played"]) == Counter(view.played)
        for place, (row, piles, threats) in enumerate(zip(graph.seats, graph.piles, graph.threats, strict=True)):
            each = view.players[seat := (player + place) % state.players]
            assert_row(row, zombie=each.status == "zombie", hand_size=each.hand_size, cards_owned=each.cards_owned)
            assert_row(row, asked=state.to_act == seat, adding=state.to_act == seat and state.prompt_kind == "add")
            assert_row(row, plays_first=seat == view.first_player, must_discard=each.must_discard)
            assert counts(names, piles["hand"]) == Counter(each.known)
            assert counts(names, piles["discards"]) == each.discards
            assert tuple(levels[card] for card in listed(threats)) == each.threats
        ids = listed(graph.legal_ids)
        assert ids == (state.legal_ids() if state.to_act == player else ())
        for row, pointers, action in zip(graph.actions, graph.action_pointers, map(state.action, ids), strict=False):
            fields = action.to_dict()
            assert marked(row, "verb_") == [action.kind]
            card = f"zombie_{fields['level']}" if "level" in fields else fields.get("card")
            assert name_at(names, pointers["card"]) == card
            assert (player + pointers["seat"]) % state.players == fields.get("player", player)


def test_swag_is_described_by_its_figures():
    state = eaten.Game(cards=CARDS, seed=1).state
    graph, names = labelled(state), state._setup.kinds.names
    for name, card in CARDS.swag.items():
        row = graph.cards[names.index(name)]
        assert_row(row, cost=card.cost, value_fight=card.fight, value_flee=card.flee, draw=card.draw, steals=card.steal)
        assert_row(row, value_scavenge=max(card.scavenge, 0), scavenge_penalty=max(-card.scavenge, 0))
        assert marked(row, "horde_effect_") == [card.horde or "none"] and row["protects"] == card.protect
    guns = [name for name, card in CARDS.swag.items() if "gun" in card.tags]
    assert counts(names, graph.bonuses[names.index("ammo")]) == dict.fromkeys(guns, 2)


def test_special_rules_are_rows():
    options = [{"name": "stay"}, {"name": "go", "effects": [do("pick", of="zones", effects=[do("blast")])]}]
    effects = [do("set", variable="cold", value="-300 - roll(6) * roll(2)"), do("choose", options=options)]
    actions = [{"name": "wait"}, {"name": "try", "if": "zombies('s3') < 7", "per_game": 2, "effects": effects}]
    table = Table(ROAD, ann=at("s1"), bob=at("s2"), variables={"cold": {"each": "survivor"}}, actions=actions)

    def pointers(action):
        state = table.game.state
        graph = labelled(state, state.to_act)
        return graph, graph.action_pointers[listed(graph.legal_ids).index(state.action_id(action))]

    graph, use = pointers("use try")
    assert_row(graph.clauses[use["clause"]], clause_own_action=1, per_game=2, used_in_game=0)
    (root,) = np.flatnonzero((graph.term_pointers["clause"] == use["clause"]) & graph.terms["role_if"])
    count, seven = graph.term_pointers[root]["first"], graph.term_pointers[root]["second"]
    assert [marked(graph.terms[term], "operation_") for term in (root, count)] == [["less"], ["zombies"]]
    assert (graph.terms[seven]["number_size"], graph.term_pointers[graph.term_pointers[count]["first"]]["zone"]) == (
        7,
        2,
    )

    assert_row(labelled(table.play("use try, die 5").game.state).prompt, thrown_1=5, thrown_2=0)
    table.play("die 2")
    graph, go = pointers("choose go")
    (effect,) = np.flatnonzero(graph.effect_pointers["clause"] == go["clause"])
    assert marked(graph.effects[effect], "effect_") == ["pick"]
    assert_row(graph.variables[0], value_negative=1, value_size=255, value_byte_0=310 - 256, value_byte_1=1)
    assert graph.variable_pointers["survivor"].tolist() == [0, 1]

    table.play("choose go")
    graph, pick = pointers("choose s3")
    assert_row(pick, zone=2, clause=graph.effect_pointers[effect]["first_block"])


def test_a_term_marks_the_group_of_cards_that_it_counts():
    graph, items = labelled(start("city_blocks_2")), sorted(mission_of("city_blocks_2").content.items)
    (row,) = np.flatnonzero(graph.terms["operation_holds_among"])
    assert set(counts(items, graph.term_cards[row])) == {"canned_food", "rice", "water"}
