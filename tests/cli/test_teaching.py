"""What helps a newcomer: explanations, the zombies' list, and walks."""

import json
from pathlib import Path

import pytest
from support.terminal import STREET, answer_to, run, words

import zombicide as z
from zombicide import eaten


def reply(typed, mission="street.toml"):
    return answer_to(run("play", mission, "--seed", 1, typing=[typed]), typed)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("slippery", "slippery"),
        ("shotgun", "shotgun"),
        ("RUNNER", "runner"),
        ("Ma's Shotgun", "mas_shotgun"),
        ("+1 die: Melee", "extra_die_melee"),
    ],
)
def test_help_explains_a_name(typed, name):
    assert reply(f"help {typed}") == f"{z.Words().title(name)} {z.Words().explain(name)}"


@pytest.mark.parametrize("name", ["shotgun", "zombie_4"])
def test_help_explains_the_card_games_own_cards(name):
    result = run("play", "eaten", "--bot", "1=random", typing=[f"help {name}"])
    assert answer_to(result, f"help {name}").endswith(z.Words(game=eaten.Game()).explain(name))


def test_help_explains_a_missions_own_content():
    Path("own.toml").write_text(f'{STREET}[content.items.saw]\ntitle = "[b]Big Saw"\ntext = "It is rusty."')
    assert reply("help [b]big saw", "own.toml") == "[b]Big Saw It is rusty."


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("slipery", "did you mean slippery?"),
        ("ammo", "did you mean light_ammo or heavy_ammo?"),
        ("runners", "did you mean runner?"),
        ("xyzzy", "name a card, a skill, a zombie or a command"),
        ("undo", "undo [force] take back a decision"),
    ],
)
def test_help_with_another_word(typed, advice):
    assert advice in reply(f"help {typed}")


def test_a_newcomer_is_pointed_to_first_steps():
    for result in run(), run("missions"), run("play", "--help"):
        assert "zombicide play first_steps" in result.stdout


def zombies_phase(*cards, **keys):
    """Its lines, when these cards are drawn for d."""
    mission = {
        "board": {"grid": "a b c d"},
        "spawns": [{"zone": "d"}],
        "survivors": [{"name": "amy", "zone": "a", "skills": [], "hands": []}],
        "content": {
            "zombie_cards": {
                "50": {},
                "51": {"blue": {"fatty": 1}},
                "52": {"blue": {"activate": "walker", "runner": 1}},
            }
        },
        "decks": {"zombie": cards},
    }
    Path("row.json").write_text(json.dumps(mission | keys))
    story = run("play", "row.json", typing=["pass"]).stdout.split("The zombies stir.\n")[1].split("Round 2 begins")[0]
    return [line.rstrip() for line in story.splitlines()]


def test_the_zombies_phase_is_a_list_with_its_cards():
    zombies = [{"zone": "a", "walker": 1}, {"zone": "d", "walker": 2, "runner": 1}]
    assert zombies_phase(51, zombies=zombies) == [
        "  - Zombies attack in a: 1 bite. Amy is wounded.",
        "  - 2 Walkers go from d to c. 1 Runner goes from d to c.",
        "  - The Runners act.",
        "  - 1 Runner goes from c to b.",
        "  - Zombie card 51 for d: Fatty, Walker x2.",
    ]


def test_a_card_that_activates_says_so():
    assert zombies_phase(52, zombies=[{"zone": "d", "walker": 1}])[1:] == [
        "  - Zombie card 52 is drawn for d. The Walkers act.",
        "  - 1 Walker goes from c to b.",
        "  - 1 Runner appears in d.",
    ]


def test_a_triggers_zombies_are_not_put_down_to_the_card():
    effects = [{"kind": "place_zombies", "zone": "d", "runner": 1}]
    assert zombies_phase(51, triggers=[{"when": {"kind": "overrun", "zones": ["d"]}, "effects": effects}]) == [
        "  - Zombie card 51 for d: Fatty, Walker x2.",
        "1 Runner appears in d.",
    ]


def test_an_empty_card_is_told():
    assert zombies_phase(50) == ["  - Zombie card 50 for d: nothing."]


def test_a_move_to_a_far_zone_walks_there():
    Path("calm.toml").write_text(STREET.replace('zone = "b", walker = 2', 'zone = "d", walker = 1'))
    assert "Amy moves to b. Amy moves to c. What does Amy do? (1 action left)" in reply("MOVE C", "calm.toml")


def test_a_walk_that_the_turn_cannot_pay_for_plays_nothing():
    assert reply("move c") == "Amy cannot walk to c in this turn"
    assert z.Game.load("zombicide-street.json").revision == 0


def test_team_gives_the_attacks_after_skills():
    Path("skilled.toml").write_text(STREET.replace("skills = []", 'skills = ["extra_die_melee", "hoard"]'))
    team = reply("team", "skilled.toml")
    assert "reserve 0/4" in team
    assert "Attack Fire Axe. Melee: 2 dice that hit on 4+" in team


def test_seats_have_names_that_stay_text_and_are_resumed():
    result = run("play", "eaten", "--names", "[b]Ann,Bo", typing=[""])
    assert "Pass the keyboard to Bo." in result.stdout
    assert "Does Bo add a zombie to the horde that [b]Ann faces?" in words(result.stdout)
    assert "Player" not in result.stdout.split("Saved to")[0].replace("Player  ", "")
    assert "--names=[b]Ann,Bo" in result.stdout
