"""The card game with somebody at the terminal: the opponent, the guide, and questions that need not be asked."""

import pytest
from support.terminal import at_terminal, run, words

from zombicide import ai, eaten
from zombicide._cli.commands.games import screen_for
from zombicide._cli.console import open_console

SAVE = "zombicide-eaten-by-zombies.json"
OFFER = "Who is your opponent?"
DECK = {"heavy_stick": 6}


def shown(*arguments, typing=()):
    return words(" ".join(at_terminal("play", *arguments, typing=typing)))


@pytest.mark.parametrize(("answer", "bot"), [("", "heuristic"), ("2", "mcts"), ("3", None)])
def test_the_opponent_is_chosen_and_kept_for_resuming(answer, bot):
    story = shown("eaten", typing=["7", answer, "quit"])
    assert story.count("Type 1, 2 or 3") == 2
    assert story.endswith(f"{SAVE} --bot=1={bot}" if bot else SAVE)


@pytest.mark.parametrize("typing", [[], ["quit"]])
def test_leaving_at_the_offer_saves_nothing(folder, typing):
    assert OFFER in shown("eaten", typing=typing)
    assert not (folder / SAVE).exists()


@pytest.mark.parametrize("flags", ["--bot 0=random", "--players 2", "--names Ann,Bo", "--dice manual"])
def test_no_bot_is_offered_once_the_seats_are_settled(flags):
    assert OFFER not in shown("eaten", *flags.split())
    assert OFFER not in shown(SAVE)


def test_piped_input_gets_the_games_questions_and_no_others():
    result = run("play", "eaten", "--seed", 2, typing=["", "done", "", "fight"])
    assert OFFER not in result.stdout
    assert eaten.Game.load(SAVE).revision == 2


def test_the_guide_fits_a_screen_and_so_does_the_first_decision():
    guide = at_terminal("play", "eaten", "--players", 2)
    assert len(guide) <= 24
    assert "attrition" in " ".join(guide)
    first = "\n".join(at_terminal("play", "eaten", "--seed", 1, typing=["", ""])[-24:])
    assert "Round 1" in first.partition("Supply")[0]
    assert "Does Player 0 fight or flee?" in first


def test_the_first_turn_begins_with_its_own_player():
    story = shown("eaten", "--players", 4, typing=["", "", "undo"])
    assert story.count("Pass the keyboard") == 1
    assert "Does Player 0 fight or flee?" in story
    assert story.endswith("there is nothing to undo >")


@pytest.mark.parametrize(
    ("rival", "horde", "is_asked"),
    [
        ({"hand": ["hide"], "deck": DECK}, [1], False),
        ({"hand": ["hide"], "deck": DECK, "discards": ["zombie_1"]}, [1], False),
        ({"hand": ["hide"], "known": ["hide"], "deck": ["zombie_1"]}, [1], False),
        ({"hand": ["zombie_4"], "deck": DECK}, [1, 1], False),  # Its attrition is too low.
        ({"hand": ["zombie_1"], "deck": ["hide"]}, [1], True),
        ({"hand": ["hide"], "deck": ["zombie_1"]}, [1], True),  # Only this seat knows that it has none to add.
        ({"status": "zombie", "hand": ["zombie_8"]}, [1], True),
        ({"status": "zombie", "hand": ["zombie_8"], "known": ["zombie_8"]}, [1], False),
        ({"status": "zombie", "hand": ["zombie_8"], "known": ["zombie_8"], "threats": [2]}, [1], True),
    ],
)
def test_a_seat_is_skipped_only_if_all_can_tell_that_it_cannot_add(rival, horde, is_asked):
    others = [{"hand": ["hide"], "deck": DECK}] * 2
    game = eaten.Game(position={"players": [*others, rival], "horde": horde, "step": "add"})
    assert (game.prompt.kind, game.prompt.player) == ("add", 2)
    game.save("game.json")
    assert f"Pass the keyboard to Player {2 if is_asked else 0}." in shown("game.json", typing=[""])


@pytest.mark.parametrize("players", [2, 4])
def test_a_seat_that_is_skipped_had_no_other_answer(players):
    game, agent, skipped = eaten.Game(players, seed=3, max_rounds=12), ai.HeuristicAgent(seed=3), 0
    screen = screen_for(game, open_console())
    while not game.is_over:
        if answer := screen.forced_answer(game):
            assert game.legal_actions() == (answer,)
            skipped += 1
        game.play(agent)
    assert skipped > players
