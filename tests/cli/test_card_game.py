"""Eaten by Zombies! at the keyboard."""

import random
import re
from pathlib import Path

import pytest
from support.terminal import answer_to, run, words

from zombicide import eaten

SAVE = "zombicide-eaten-by-zombies.json"
CLEAR = "\x1b[2J\x1b[H\x1b[3J"
TERMINAL = {"FORCE_COLOR": "1", "TERM": "xterm"}


def screens(result):
    """What stood on the terminal between one wipe and the next."""
    return [words(re.sub(r"\x1b\[[\d;]*m", "", screen)) for screen in result.stdout.split(CLEAR)]


def typing(seed, count):
    lines = [*"1111112223", "", "", "", "", "story 99", "look", "cards", "undo", "undo force"]
    return random.Random(seed).choices(lines, k=count)


def test_no_screen_holds_a_secret_of_another_seat():
    result = run("play", "eaten", "--players", 3, "--seed", 4, typing=typing(1, 250), **TERMINAL)
    holders, seat = set(), None
    for screen in screens(result):
        assert set(re.findall(r"Hand of Player (\d)", screen)) <= {seat}
        assert set(re.findall(r"Player (\d) draws [A-Z]", screen)) <= {seat}
        holders.update(re.findall(r"Hand of Player (\d)", screen))
        # Only the screen after a hand-over belongs to a seat.
        seat = next(iter(re.findall(r"Pass the keyboard to Player (\d)", screen)[-1:]), None)
    assert holders == set("012")
    assert "Hand of" not in screens(result)[-1]


def test_one_person_among_bots_is_never_asked_to_pass_the_keyboard():
    result = run("play", "eaten", "--seed", 4, "--bot", "0=heuristic", typing=typing(2, 120))
    assert "Pass the keyboard" not in result.stdout
    assert set(re.findall(r"Hand of Player (\d)", result.stdout)) == {"1"}
    assert set(re.findall(r"Player (\d) draws [A-Z]", words(result.stdout))) == {"1"}
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_nobody_takes_back_the_decision_of_another():
    result = run("play", "eaten", "--seed", 2, typing=["", "done", "", "undo"])
    assert answer_to(result, "undo") == "the last decision was Player 1's"


def test_the_hand_over_takes_no_action_and_shows_no_hand():
    result = run("play", "eaten", "--seed", 2, typing=["done", "look", "hint"])
    assert "Hand of" not in result.stdout
    assert eaten.Game.load(SAVE).revision == 0


def test_a_resumed_game_begins_with_the_hand_over():
    run("play", "eaten", "--seed", 2, typing=["", "done", "", "fight"])
    before, after = run("play", SAVE, typing=[""]).stdout.split("Pass the keyboard to Player 0")
    assert "Hand of" not in before
    assert "Hand of Player 0" in after


def test_bots_alone_are_watched_as_a_spectator():
    result = run("play", "eaten", "--seed", 1, "--bot", "all=heuristic", "--max-rounds", 6, "--save", "game.json")
    assert words(str(eaten.Game.load("game.json").outcome)) in words(result.stdout)
    assert not re.search(r"Hand of|draws [A-Z]", words(result.stdout))


@pytest.mark.parametrize(("options", "seats"), [([], set()), (["--seat", 1], {"1"})])
@pytest.mark.parametrize("mode", ["--step", "--no-step"])
def test_a_replay_shows_one_seats_secrets_at_most(options, seats, mode):
    eaten.Game(seed=1).save("game.json")
    story = words(run("replay", "game.json", mode, *options).stdout)
    assert set(re.findall(r"Hand of Player (\d)", story)) == set(re.findall(r"(\d) draws [A-Z]", story)) == seats


def test_your_own_cards_and_options_reach_the_game():
    Path("box.toml").write_text('[swag]\n"[b]at" = { cost = 2, fight = 2 }\nboots = { cost = 1, flee = 2 }\n')
    result = run("play", "eaten", "--cards", "box.toml", "--rules", "swag_piles=[b]at,boots", "--rules", "first=1")
    view = eaten.Game.load(SAVE).view()
    assert (result.exit_code, view.first_player, set(view.supply)) == (0, 1, {"[b]at", "boots"})
    assert "[b]at" in run("play", SAVE, typing=[""]).stdout


def test_real_cards_are_typed_in_by_the_seat_that_draws_them():
    hand = ["", "Heavy Stick", "hide", "hide", "hide", "sandwich", "deal hide"]
    run("play", "eaten", "--dice", "manual", "--rules", "swag_piles=0", typing=[*hand, *hand, "", "4"])
    view = eaten.Game.load(SAVE).view(1)
    assert (view.horde, view.players[1].hand) == ((4,), ("heavy_stick", *["hide"] * 4, "sandwich"))


def test_what_a_line_left_unplayed_is_shown_before_the_keyboard_is_passed():
    typing = ["", "done, play hide", "", ""]
    told = [
        screen
        for screen in screens(run("play", "eaten", "--seed", 2, typing=typing, **TERMINAL))
        if "Not played" in screen
    ]
    assert len(told) == 1
    assert "Hand of Player 1" in told[0]
    assert "Not played: play hide (Player 0 is asked next)." in told[0]
    assert told[0].endswith("Press Enter to go on:")


@pytest.mark.parametrize("line", ["give up 1", "Give up bo", "resign 1"])
def test_giving_up_names_a_person_while_nobody_has_the_keyboard(line):
    options = ["--players", 3, "--bot", "2=random", "--names", "Ann,Bo", "--dice", "manual"]
    result = run("play", "eaten", *options, typing=["give up", "give up 2", line])
    for refused in ("give up", "give up 2"):
        assert answer_to(result, refused) == "type 'give up SEAT', where SEAT is one of these: 0, 1"
    assert "Bo gives up" in answer_to(result, line)
