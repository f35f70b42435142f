"""Zombicide at the keyboard."""

import random
import re
from pathlib import Path

import pytest
from support.terminal import STREET, answer_to, run, words

import zombicide as z

SAVE = "zombicide-street.json"


def play(*typing, options=()):
    return run("play", "street.toml", "--seed", 1, *options, typing=typing)


def answers(path=SAVE):
    return [event.action for event in z.Game.load(path).events() if event.kind == "answered" and not event.automatic]


def test_a_game_is_played_to_its_end(folder):
    result = play("move shop", "objective")
    assert result.exit_code == 0
    assert result.stdout.endswith("The survivors win in round 1.\n")
    assert "Amy takes the objective in shop." in result.stdout
    assert [file.name for file in folder.iterdir()] == ["street.toml"]


def test_each_number_plays_the_action_beside_it():
    menu = dict(re.findall(r"(\d+) ((?:move|shoot) \w+(?: pistol)?|noise|pass)", play().stdout))
    assert set(menu.values()) == set(map(str, z.Game("street.toml").legal_actions()))
    for number, action in menu.items():
        play(number, options=["--save", f"{number}.json"])
        assert answers(f"{number}.json") == [action]


@pytest.mark.parametrize(
    ("typing", "last"),
    [
        (["  MOVE   Shop "], "move shop"),
        (["shop"], "move shop"),
        (["shoot"], "shoot b pistol"),
        (["shoot b"], "shoot b pistol"),
        (["b", "melee Fire Axe"], "melee fire_axe"),
    ],
)
def test_part_of_an_action_will_do(typing, last):
    play(*typing)
    assert answers()[-1] == last


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("move", "which one? move shop, move b"),
        ("move d", "Amy cannot walk to d in this turn"),
        ("move a", "Amy is already in a"),
        ("search", "a is a street"),
        ("mvoe b", "did you mean 'move'"),
        ("hepl", "did you mean 'help'"),
        ("0", "the numbers go from 1 to 5"),
        ("9" * 5000, "the numbers go from 1 to 5"),
        ("-1", "unknown action"),
        ("[/bold]", "'[/bold]'"),
        ("undo", "nothing to undo"),
        ("story x", "a number"),
        ("sight zz", "unknown zone"),
        ("quit now", "takes nothing"),
        ("save street.toml", "there already"),
        ("save nowhere/x.json", "No such file"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_gives_the_reason_and_the_game_goes_on(typed, reply):
    assert reply in answer_to(play(typed, "noise"), typed)
    assert answers() == ["noise"]
    assert Path("street.toml").read_text() == STREET


def test_typed_escape_codes_are_not_echoed():
    assert "\x1b" not in play("\x1b[2J", "save \x1b[2J", "sight \x1b[2J", "odds \x1b[2J").output


def test_odds_and_costs_stand_beside_the_choices():
    result = play("move b")
    assert "shoot b pistol 50% to kill, noisy" in words(result.stdout)
    assert "melee fire_axe 50% to kill" in answer_to(result, "move b")


def test_a_shot_that_would_hit_a_friend_says_so():
    Path("street.toml").write_text(STREET.replace('"pistol"] }', '"pistol"] }, { name = "ned", zone = "b" }'))
    assert "! cannot kill a zombie, 50% to wound a friend, noisy" in answer_to(play("amy"), "amy")


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("help", "undo [force]"),
        ("team", "Fire Axe Melee: 1 die that hits on 4+, for 2 damage. It opens doors, noisily."),
        ("forecast", "2 Walkers from b to a"),
        ("odds 1", "50%: kills 1 Walker"),
        ("sight", "Range 1: shop, b Range 2: c"),
        ("zombies", "At blue"),
        ("story", "Round 1 begins."),
        ("look", "take every objective (0/1)"),
    ],
)
def test_looking_changes_nothing(command, reply):
    assert reply in answer_to(play(command), command)
    assert answers() == []


def test_the_hint_finds_the_winning_move():
    result = play("move shop", "noise", "hint", options=["--budget", 200])
    assert re.search(r"Share of search \d objective 100", answer_to(result, "hint"))


def test_undo_goes_past_dice_only_by_force():
    result = play("noise", "shoot", "undo", "undo force", "move shop", "u")
    assert "'undo force'" in answer_to(result, "undo")
    assert answers() == ["noise"]


@pytest.mark.parametrize(
    ("typing", "kept"),
    [
        (["noise, move shop", "undo", "noise"], ["noise"]),
        (["noise 2", "undo", "noise", "noise", "undo"], ["noise"]),
        (["shoot, noise", "undo"], ["shoot b pistol"]),
        (["shoot, noise", "undo force"], []),
    ],
)
def test_undo_takes_back_a_line_as_far_as_its_last_roll(typing, kept):
    play(*typing)
    assert answers() == kept


def test_numbers_on_a_line_are_those_of_the_menu_that_was_shown():
    noise = re.search(r"(\d+) noise", play().stdout)[1]
    Path(SAVE).unlink()
    result = play(f"{noise} {noise}, shop, 1")
    assert answers() == ["noise", "noise", "move shop"]
    assert "Played: noise, noise, move shop. Not played: 1 (" in words(result.stdout)


@pytest.mark.parametrize(("command", "mission"), [("play", "downtown"), ("play", "eaten"), ("table", "downtown")])
def test_the_first_player_is_chosen(command, mission):
    run(command, mission, "--players", 3, "--first-player", 2, "--save", "game.json")
    assert z.saves.load("game.json").view().first_player == 2
    assert "leave out --first-player" in run(command, "game.json", "--first-player", 0).stderr
    assert run(command, mission, "--first-player", 5).exit_code == 2


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_the_player_at_the_keyboard_gives_up(mission):
    result = run(
        "play", mission, "--players", 2, "--bot", "0=random", "--seed", 1, "--save", "game.json", typing=["Give  up"]
    )
    outcome = z.saves.load("game.json").outcome
    assert (outcome.reason, 1 in outcome.winners) == ("gave_up", False)
    assert words(str(outcome)) in words(result.stdout)


def test_a_dead_survivor_is_replaced_by_any_unused_one():
    game = z.Game("downtown", survivors=["amy", "ned"], seed=1)
    game.edit({"kind": "wound", "survivor": "ned", "count": 2})
    while game.view().survivors["ned"].status != "dead":
        game.apply(game.legal_actions()[0])
    game.save("game.json")
    result = run("play", "game.json", typing=["replace", "replace amy wanda", "replace ned with Wanda b3"])
    assert "'replace' brings in" in result.stdout
    assert "doug, josh" in answer_to(result, "replace").lower()
    assert answer_to(result, "replace amy wanda") == "Amy is not dead"
    assert z.Game.load("game.json").view().survivors["wanda"].zone == "b3"


def test_the_story_is_told_again_after_an_undo():
    assert play("move shop", "undo", "move shop").stdout.count("Amy moves to shop.") == 2


def test_real_dice_and_cards_are_typed_in_and_can_be_corrected():
    result = play("shoot", "5", "-1", "0", "undo", "1", "pass", "done", "#2", options=["--dice", "manual"])
    assert "Type 0 to 1" in answer_to(result, "shoot")
    assert answers()[:3] == ["shoot b pistol", "hits 1", "pass"]
    assert answers()[-1].startswith("card ")


def test_a_bot_plays_its_seat_and_undo_goes_back_over_it():
    Path("street.toml").write_text(
        STREET.replace('"pistol"] }', '"pistol"] }, { name = "ned", player = 1, zone = "d", hands = [] }')
    )
    result = play("pass", "undo force", options=["--bot", "1=random"])
    assert "It is Ned's turn." in result.stdout
    assert "Player 1:" not in result.stdout
    assert "--bot=1=random" in result.stdout
    assert answers() == []


@pytest.mark.parametrize("agent", ["random", "heuristic", "mcts"])
def test_bots_alone_finish_a_game_and_a_seed_repeats_it(agent):
    first, second = (play(options=["--bot", f"all={agent}", "--budget", 20, "--max-rounds", 5]) for _ in range(2))
    assert re.search("The survivors (win|lose)|cut off", first.stdout)
    assert first.stdout == second.stdout


@pytest.mark.parametrize(("mission", "dice", "count"), [("downtown", "auto", 100), ("tutorial", "manual", 200)])
def test_any_typing_keeps_to_the_width_and_ends_cleanly(mission, dice, count):
    chooser = random.Random(3)
    lines = [*"01112223345678", "", "pass", "undo force", "forecast", "odds 1", "team", "sight"]
    result = run("play", mission, "--seed", 3, "--players", 2, "--dice", dice, typing=chooser.choices(lines, k=count))
    assert result.exit_code == 0
    assert "Round 2" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


@pytest.mark.parametrize("columns", [42, 60])
def test_a_long_note_is_wrapped_and_loses_nothing(columns):
    Path("street.toml").write_text(STREET.replace('"pistol"] }', '"pistol"] }, { name = "ned", zone = "b" }'))
    menu = answer_to(run("play", "street.toml", typing=["amy"], columns=columns), "amy")
    assert "! cannot kill a zombie, 50% to wound a friend, noisy" in menu


@pytest.mark.parametrize("option", ["--bot=1=mcts", "--names=Ann,Bo"])
def test_a_missing_seat_is_blamed_on_players_only_where_that_option_would_help(option):
    z.Game("downtown").save("old.json")
    advice = {"downtown": "--players sets how many", "street.toml": "a fixed team", "old.json": "keeps its seats"}
    for mission, ending in advice.items():
        assert words(run("play", mission, option).stderr).endswith(ending)
