"""``apply_line``: what a person types."""

import pytest

import zombicide as z
from zombicide import eaten

STREET = {
    "start": "a",
    "board": {"grid": "a b c d e f"},
    "zombies": [{"zone": "f", "walker": 1}],
    "survivors": [{"name": "amy", "skills": [], "hands": ["pistol"]}, {"name": "ned", "skills": [], "hands": []}],
}


def cards(hand, deck=("hide",) * 9, horde=(1,), rival=("hide",)):
    players = [
        {"hand": list(hand), "deck": list(deck)},
        {"hand": list(rival), "deck": ["hide"] * 9, "discards": ["hide", "rifle"]},
    ]
    return eaten.Game(seed=1, position={"players": players, "horde": list(horde), "step": "mode"})


def board(**options):
    return z.Game(z.Mission.from_dict(STREET), seed=1, **options)


def given(events):
    return ", ".join(each.action for each in events if each.kind == "answered" and not each.automatic)


def refused(game, line, **options):
    with pytest.raises(z.IllegalAction) as caught:
        game.apply_line(line, **options)
    return caught.value


@pytest.mark.parametrize(
    ("hand", "line", "played"),
    [
        ("hide hide hide hide", "flee, play hide 3", "flee, play hide, play hide, play hide"),
        ("hide hide rifle", " FLEE ;hide x2\uff0cdone,", "flee, play hide, play hide, done"),
        ("heavy_stick heavy_stick hide", "fight, play heavy stick 2", "fight, play heavy_stick, play heavy_stick"),
        ("hide rifle binoculars zombie_1", "flee, play all", "flee, play binoculars, play hide"),
        ("sandwich binoculars", "flee, all", "flee, play binoculars, play sandwich, play hide"),
        ("rifle firecrackers lawn_mower hide", "fight, play all", "fight, play rifle"),
        ("skeleton_key hide", "flee, play all", "flee, play hide, play skeleton_key"),
    ],
)
def test_a_line_of_the_card_game(hand, line, played):
    assert given(cards(hand.split()).apply_line(line, player=0)) == played


def test_play_all_never_draws_a_survivor_to_death():
    game = cards(["good_book", "rifle"], deck=["hide"])
    assert given(game.apply_line("fight, play all")) == "fight, play rifle"


def test_a_done_that_the_engine_gave_is_not_given_to_the_next_question():
    game = cards(["rifle", "rifle"])
    game.apply_line("fight, play all, done")
    assert (game.prompt.kind, game.prompt.player) == ("buy", 0)


def test_a_done_that_the_engine_gave_to_a_question_in_between_is_not_the_players():
    game = eaten.Game(
        position={
            "players": [{"hand": ["skeleton_key", "hide"], "deck": ["hide"] * 9}, {"hand": ["hide"]}],
            "horde": [1],
            "step": "mode",
        }
    )
    assert given(game.apply_line("flee, skeleton key, done")) == "flee, play skeleton_key, done"


def test_what_stands_is_told_and_counted():
    game = cards(["hide", "hide", "rifle"])
    error = refused(game, "flee, play hide 3, done")
    assert str(error) == (
        "Played: flee, play hide, play hide.\nNot played: play hide, done (Player 0 has no Hide in hand)."
    )
    assert (error.code, error.applied, game.revision) == ("not_in_hand", 3, 3)
    assert given(error.events) == "flee, play hide, play hide"


def test_a_line_never_answers_for_another_seat_nor_tells_of_its_hand():
    errors = [
        refused(cards(["rifle", "hide"], rival=[card]), "fight, rifle, done, done, done, add 1")
        for card in ("hide", "zombie_1")
    ]
    assert str(errors[0]) == str(errors[1])
    assert "Not played: done, add 1 (the turn is over)" in str(errors[0])


@pytest.mark.parametrize("line", ["", ",", "flea", "play all", "2", "flee 0", "x" * 5000, None, ["flee"]])
def test_a_line_that_begins_wrong_changes_nothing(line):
    game = cards(["hide"])
    assert (refused(game, line).applied, game.revision) == (0, 0)


@pytest.mark.parametrize("options", [{"player": 1}, {"revision": 4}])
def test_the_seat_and_the_revision_are_checked(options):
    assert refused(cards(["hide"]), "flee", **options).code in ("wrong_player", "stale_revision")


def test_a_number_after_a_bare_verb_is_no_count():
    assert refused(cards(["hide", "hide", "hide"]), "flee, play 2").applied == 1


def test_a_line_of_zombicide_walks_and_stops_with_the_turn():
    game = board()
    error = refused(game, "amy, move c, noise, pass, noise")
    assert given(error.events) == "activate amy, move b, move c, noise"
    assert str(error).endswith("Not played: noise (the turn is over).")
    assert game.view().survivors["ned"].actions_left == 3


def test_real_dice_can_follow_their_attack():
    near = z.Mission.from_dict(STREET | {"zombies": [{"zone": "b", "walker": 1}]})
    line = "amy, shoot b, 0, shoot b, 1"
    played = "activate amy, shoot b pistol, hits 0, shoot b pistol, hits 1"
    assert given(z.Game(near, chance="manual").apply_line(line)) == played
    assert refused(z.Game(near, chance="manual"), line, player=0).applied == 2
