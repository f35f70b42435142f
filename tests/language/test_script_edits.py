"""The language's plain effects as edits."""

import pytest
from support.table import ROAD, Table, at, do, trigger

import zombicide as z
from zombicide import saves

NEVER = trigger(
    do("round", number=99), do("move_spawn", zone="s6", to="s5"), do("set_skill", skill="tough", survivor="ann")
)


def table():
    return Table(
        ROAD,
        ann=at("s1"),
        bob=at("s2"),
        spawns="s6",
        zombies={"s4": "2W"},
        cards=[1, 2, 3],
        cars=[{"name": "van", "kind": "police", "zone": "s1"}],
        objectives=[{"zone": "s3"}],
        lying=[{"zone": "s1", "items": ["rice"] * 3}],
        variables={"n": 2, "cold": {"each": "survivor"}, "dirt": {"each": "zone"}},
        actions=[{"name": "go", "zone": "s6", "effects": [do("set", variable="cold", value="roll(2)")]}],
        triggers=[NEVER],
        options={"chance": "auto", "seed": 1},
    )


@pytest.mark.parametrize(
    ("effect", "holds"),
    [
        (do("set", variable="n", value="n * 3 + round"), lambda v: v.variables["n"] == 7),
        (
            do("set", variable="cold", survivor="bob", value="-n"),
            lambda v: v.variables["cold"] == {"ann": 0, "bob": -2},
        ),
        (do("set", variable="dirt", value="zombies('s4')"), lambda v: v.variables["dirt"]["s1"] == 2),
        (do("set", variable="n", value=9, **{"if": "n > 2"}), lambda v: v.variables["n"] == 2),
        (do("gain_xp", xp="n + 1"), lambda v: v.survivors["ann"].xp == 3),
        (do("place_zombies", zone="zone_of('bob')", walker="n"), lambda v: v.zones["s2"].zombies["walker"] == 2),
        (do("draw_zombie_card", zone="s5", count="n"), lambda v: sum(v.decks.zombie.values()) == 1),
        (do("discard_zombie_cards", numbers=[1]), lambda v: sum(v.decks.zombie.values()) == 2),
        (do("activate_zombies", zombie="walker"), lambda v: v.zones["s3"].zombies["walker"] == 2),
        (do("blast", zone="s4"), lambda v: (v.zones["s4"].zombies["walker"], v.survivors["ann"].xp) == (0, 2)),
        (do("set_car", car="van", wrecked=True), lambda v: v.cars["van"].wrecked),
        (do("take_seat", car="van", seat="driver"), lambda v: v.survivors["ann"].seat == "driver"),
        (do("set_skill", skill="tough", survivor="bob"), lambda v: "tough" in v.survivors["bob"].skills),
        (do("set_actions", count="actions_left + n"), lambda v: v.survivors["ann"].actions_left == 5),
        (do("make_loud", survivor="bob"), lambda v: v.loud_zone == "s2"),
        (do("move_spawn", zone="s6", to="here"), lambda v: v.spawns[0].zone == "s1"),
        (do("remove_items", item="rice", count="n"), lambda v: v.zones["s1"].items == {"rice": 1}),
        (do("remove_objectives", zone="s3"), lambda v: v.objectives[0].taken),
        (do("use_action", name="go", survivor="bob"), lambda v: v.variables["cold"]["bob"] in (1, 2)),
    ],
    ids=lambda each: each["kind"] if isinstance(each, dict) else "",
)
def test_it_is_applied_told_and_saved(effect, holds):
    game = table().game
    view = game.view()
    events = game.edit(effect)
    for event in events:
        view = view.after(event)
    assert holds(game.view())
    assert view == game.view() == saves.loads(game.dumps()).view()
    twin = table().game
    twin.edit(*events[0].to_dict()["effects"])
    assert twin.view() == view


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (do("set", variable="m", value=1), "unknown variable 'm'"),
        (do("set", variable="n", value="roll(6)"), "roll"),
        (do("set", variable="n", value="1 +"), "value"),
        (do("use_action", name="og"), "unknown action 'og'"),
        (do("draw"), "kind"),
    ],
)
def test_a_bad_one_is_refused(effect, cause):
    with pytest.raises(z.IllegalAction, match=cause):
        table().edit(effect)
