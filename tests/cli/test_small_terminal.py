"""At a terminal of 80 by 24, all that a decision needs is in sight."""

import re
from pathlib import Path

import pytest
from support.terminal import STREET, at_terminal, run

import zombicide as z
from zombicide import ai, eaten


def in_sight(*arguments, typing=()):
    lines = at_terminal(*arguments, typing=typing)
    assert max(map(len, lines)) <= 80
    return "\n".join(lines[-24:])


@pytest.mark.parametrize("name", ["first_steps", "downtown", "ring_road", "patient_zero"])
def test_the_heading_the_survivor_the_news_and_the_choices_are_in_sight(name):
    game = z.Game(name, seed=1)
    first = next(str(action) for action in game.legal_actions() if action.kind in ("activate", "move"))
    game.apply(first)
    screen = in_sight("play", name, "--seed", 1, typing=[first])
    survivor = game.view().survivors[game.view().active]
    assert f"{game.mission.name} · Round 1" in screen
    assert re.search(rf"[│·█/] ?{survivor.zone}\b", screen)
    assert str([event for event in game.events() if not event.minor][-1]) in screen
    assert str(game.prompt) in screen
    assert all(f" {action}" in screen for action in game.legal_actions())


def test_look_shows_another_part_of_the_map_or_all_of_it():
    start = ["play", "downtown", "--seed", 1]
    assert "4B.C" not in in_sight(*start, typing=["amy"])
    screen = in_sight(*start, typing=["amy", "look 4b.c"])
    assert "4B.C" in screen
    assert "What does Amy do?" in screen
    assert re.search("a1.*4B.C", "".join(at_terminal(*start, typing=["amy", "look"])[-45:]))


def test_a_tall_terminal_and_a_pipe_get_the_whole_table():
    for shown in "\n".join(at_terminal("play", "downtown", rows=60)), run("play", "downtown", LINES="24").stdout:
        assert re.search("a1.*4B.C.*manhole", shown, re.DOTALL)


def test_the_map_of_first_steps_is_in_sight_with_the_zombies_phase_and_its_tip():
    screen = in_sight("play", "first_steps", typing=["move s3", "open shop", "move shop"])
    assert re.search("First Steps · Round 2.*@Amy.*The zombies stir.*they bite", screen, re.DOTALL)


def test_long_news_stays_in_sight_and_enter_brings_the_map_back():
    spawns = ", ".join(['{ zone = "d" }'] * 13)
    Path("busy.toml").write_text(STREET.replace('{ zone = "d" }', spawns) + f"[decks]\nzombie = {[1] * 20}")
    screen = in_sight("play", "busy.toml", typing=["pass"])
    assert re.search("The zombies stir.*Enter shows the table.*What does Amy do", screen, re.DOTALL)
    assert "Street · Round 2" not in screen
    assert "Street · Round 2" in in_sight("play", "busy.toml", typing=["pass", ""])


def test_what_a_bot_did_is_told_below_the_table():
    screen = in_sight("play", "tutorial", "--seed", 1, "--survivors", "amy,ned", "--players", 2, "--bot", "0=random")
    assert "It is Amy's turn." in screen


def test_a_long_menu_is_cut_short_and_keeps_its_last_choice():
    cards = "".join(f"card_{n} = {{ cost = 0, fight = 1, starter = true }}\n" for n in range(25))
    Path("box.toml").write_text(f"[swag]\n{cards}")
    game, agent = eaten.Game(cards="box.toml", swag_piles=0, seed=1), ai.HeuristicAgent(seed=1)
    while game.prompt.kind != "buy":
        game.play(agent)
    game.save("game.json")
    screen = in_sight("play", "game.json", "--bot", f"{1 - game.prompt.player}=random")
    assert re.search(r"Buy a card\?.*\d done.*more: type 'actions'", screen, re.DOTALL)


def test_a_map_that_is_cut_into_strips_is_shown_around_the_survivor():
    streets = " ".join(f"street{n}" for n in range(40))
    Path("long.toml").write_text(STREET.replace("shop a b c d", f"{streets} shop a b c d"))
    assert "@Amy" in in_sight("play", "long.toml")


def test_a_replay_fits():
    z.Game("downtown", seed=1).save("game.json")
    assert re.search("Downtown · Round 1.*@Amy.*Step 0 of 0", in_sight("replay", "game.json"), re.DOTALL)
