"""Damaged positions and stories, of each kind that fuzzing has found, are refused."""

import importlib
import json
import random
from contextlib import suppress
from itertools import chain, product

import pytest
from fuzz.__main__ import HARNESSES
from fuzz.saves import damaged_save, stored_saves
from support.positions import changed
from support.table import OPEN_SHOP, ROAD, Table, at, riding

import zombicide as z
from zcore.board.read import queries
from zombicide import saves
from zombicide._board import schema


def position_of(state):
    return state.__reduce__()[1][1]


def restore(state, position):
    """Unpickles the state with another position in place of its own."""
    unpickle, (setup, _) = state.__reduce__()
    return unpickle(setup, position)


STEPPING = {"job": "stepping", "later_steps": True}
A_ROLL = {"zone": "s1", "dice": 1, "accuracy": 4, "damage": 1, "weapon": "pistol"}


def forged(table, change):
    assert changed(table.game.state, lambda _: None).key() == table.game.state.key()
    return changed(table.game.state, change)


def with_bytes(table, struct, name, index, value):
    """The table's state with a number that no save can name, in a row of the position's tasks or rolls."""
    state, codec = table.game.state, table.game.state._setup.codec
    block = bytearray(position_of(state))
    start = codec._span(schema.POSITION, f"{struct.name.lower()}s").start + index * codec._measure(struct)[1]
    block[start + codec._span(struct, name).start] = value
    return restore(state, bytes(block))


def rolling():
    return Table(ROAD, ann=at("s1", "pistol", skills="lucky"), zombies={"s2": "2W"}).play("shoot s2 pistol")


def running_over():
    """Ann has run over Bob, who is asked whether to block."""
    cars = [{"name": "cab", "kind": "police", "zone": "s1", "drivable": True}]
    table = Table(ROAD, ann=riding("cab", "driver", "", "goalie_mask"), bob=at("s2", "", "goalie_mask"), cars=cars)
    return table.play("drive s2, hits 1")


def spawning():
    return Table(ROAD, ann=at("s1"), spawns="s6").play("pass")


def top(fields, below=0):
    return fields["tasks"][-1 - below]


@pytest.mark.parametrize(
    ("table", "struct", "name", "index", "value"),
    [
        pytest.param(spawning, schema.TASK, "stage", 1, 9, id="a stage that does not exist"),
        pytest.param(spawning, schema.TASK, "count", 1, 1, id="a field that the job does not use"),
        pytest.param(rolling, schema.TASK, "detail", 2, 200, id="endless re-rolls"),
        pytest.param(rolling, schema.ROLL, "target", 0, 99, id="a target that does not exist"),
        pytest.param(rolling, schema.ROLL, "zone", 0, 200, id="a zone that does not exist"),
    ],
)
def test_a_number_out_of_range_is_refused(table, struct, name, index, value):
    with pytest.raises(z.SaveError, match="out of range"):
        with_bytes(table(), struct, name, index, value)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda f: top(f, 1).update(current_roll=1), id="a first roll that is never spent"),
        pytest.param(lambda f: top(f).update(survivor="ann"), id="a driver wounded by their own car"),
    ],
)
def test_impossible_work_is_refused(change):
    with pytest.raises(ValueError, match="pending work is impossible"):
        forged(running_over(), change)


def test_a_roll_outside_an_attack_is_refused():
    with pytest.raises(ValueError, match="outside an attack"):
        forged(spawning(), lambda fields: fields.update(rolls=[None, A_ROLL]))


@pytest.mark.parametrize("pile", ["deck", "discards"])
def test_a_wounded_card_cannot_be_drawn(pile):
    with pytest.raises(ValueError, match="Wounded card"):
        forged(Table(OPEN_SHOP, ann=at("shop")), lambda fields: fields.update({pile: {"wounded": 9}}))


def test_a_game_whose_goals_are_met_cannot_go_on():
    table = Table(ROAD, ann=at("s1"), goals=[{"kind": "occupy", "zones": ["s6"]}])
    with pytest.raises(ValueError, match="does not follow"):
        forged(table, lambda fields: fields["team"]["ann"].update(zone="s6"))


def test_odds_that_take_too_many_decisions_are_refused():
    supply = {"walker": 250, "runner": 250, "fatty": 250}
    table = Table(ROAD, ann=at("s1", "sniper_rifle"), zombies={"s2": "250W 250R 250F"}, supply=supply)
    table.play("shoot s2 sniper_rifle, hits 1")
    game = z.Game.from_state(forged(table, lambda fields: fields["rolls"][0].update(dice=700, hits=700, damage=2)))
    with pytest.raises(z.ZombicideError, match="too many decisions"):
        game.preview("hit walker")


@pytest.mark.parametrize("revision", ["1", 1.5, -1, None, 0])
def test_a_pickled_games_revision_must_fit_its_story(revision):
    function, (kind, start, end, seed, _, log), _ = rolling().game.__reduce__()
    with pytest.raises(z.SaveError):
        function(kind, start, end, seed, revision, log)


def test_a_position_of_another_size_is_refused():
    state = rolling().game.state
    for position in b"", position_of(state)[:-8], position_of(state) + bytes(8), bytes(len(position_of(state))):
        with pytest.raises(z.SaveError):
            restore(state, position)


@pytest.mark.parametrize("name", HARNESSES)
def test_a_short_run_of_each_harness_finds_nothing(name):
    harness = importlib.import_module(f"fuzz.{name}")
    for seed in range(60):
        harness.attempt(random.Random(seed).randbytes(256))


def test_the_harness_of_saves_gets_damaged_positions_of_every_format_past_the_checksum():
    reached = set()
    for seed in range(150):
        with suppress(z.SaveError):
            save = saves.decode(damaged_save(random.Random(seed)))
            reached |= {(save.format, save.game)} if save.start else set()
    assert reached == set(product(range(1, saves.FORMAT + 1), ["zombicide", "eaten"]))


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("eaten", lambda old: old["table"]["players"][0].update(status="alive", known={"zombie_1": 2**40})),
        ("zombicide", lambda old: next(iter(old["survivors"].values())).update(hands={"pan": 2**40})),
        ("zombicide", lambda old: old.update(pending={"tasks": [STEPPING | {"for_a_shortage": 2**40}]})),
    ],
)
def test_a_huge_count_in_an_old_save_does_not_fill_the_memory(game, change):
    stored = map(json.loads, chain(*stored_saves()))
    save = next(each for each in stored if (each["format"], each["game"]) == (2, game) and "start" in each)
    change(save["start"]["position"])
    del save["checksum"]
    with pytest.raises(z.SaveError, match="position is not valid"):
        saves.loads(json.dumps(save | {"checksum": saves.checksum(save)}))


def test_a_forecast_in_the_middle_of_a_trade_is_a_sound_position():
    table = Table(ROAD, ann=at("s1", "pan"), bob=at("s1", "pan pan", "water water water"), zombies={"s1": "1W"})
    future, _ = queries.simulate_activation(table.play("trade bob, give pan").game.state)
    assert restore(future, position_of(future)).key() == future.key()


def test_a_skill_that_nothing_gives_is_refused():
    lucky, plain = (Table(ROAD, ann=at("s1", skills=skill)).game.state for skill in ("lucky", "tough"))
    with pytest.raises(z.SaveError, match="does not follow"):
        restore(plain, position_of(lucky))
