"""Either game in plain text."""

import random
import re
from itertools import pairwise

import pytest
from support.games import lively_choice, mixed, new_game, play_out, programs, seconds
from support.random_missions import random_mission

import zombicide as z
from zombicide import eaten, render
from zombicide.ai import HeuristicAgent, simulate

SHOP = {
    "name": "Corner Shop",
    "goals": [{"kind": "take_objectives"}],
    "objectives": [{"zone": "shop", "color": "blue"}, {"zone": "store"}],
    "doors": [{"between": ["mid", "shop"]}, {"between": ["east", "store"], "locked_by": "blue"}],
    "zombies": [{"zone": "east", "walker": 2}],
    "spawns": [{"zone": "east"}],
    "exits": ["west"],
    "cars": [{"name": "patrol", "kind": "police", "zone": "west"}],
    "variables": {"alarm": 2},
    "survivors": [
        {"name": "amy", "zone": "mid", "hands": ["pistol", "fire_axe"], "reserve": ["water"], "xp": 3},
        {"name": "ned", "zone": "west", "hands": ["wounded"]},
    ],
    "board": {"grid": "west mid east\nshop shop store", "rooms": ["shop", "store"]},
}


def shop(**keys):
    return z.Game(z.Mission.from_dict(SHOP | keys), seed=1)


def choices(text):
    return [line.partition(": ")[0] for line in text.partition("\nChoices:\n")[2].splitlines()]


def test_a_board():
    game = shop()
    game.apply_all(["activate amy", "noise"])
    title, rules, *lines = render.describe(game).splitlines()
    assert title == "Corner Shop, Round 1, blue danger" and "Each objective gives 5 XP." in rules
    assert lines == [
        "Map: a dash joins zones that are one step apart.",
        "Streets, each straight: west-mid-east",
        "Rooms: shop, store",
        "closed door: mid-shop",
        "door locked by the blue objective: east-store",
        "exit: west",
        "spawn: east",
        "blue objective: shop",
        "noise: mid",
        "objective: store",
        "Walkers: east x2",
        "Zombies off the board: Walker x38, Runner x16, Fatty x8, Abomination",
        "Patrol: west",
        "Amy: in mid, 3 XP (blue until 7), wounds 0/2, reserve 1/3, 2 actions left, unused: +1 free Move Action. "
        "Hands: Fire Axe, Pistol. Reserve: Water. Skills: +1 free Move Action.",
        "Ned: in west, 0 XP (blue until 7), wounds 1/2, reserve 0/3. Hands: Wounded. Skills: +1 free Search Action.",
        "Alarm: 2",
        "Goal: take every objective (0/2)",
        "What does Amy do?",
        "Choices:",
        "pass: End the turn",
        "move west: free",
        "move east: free",
        "open shop: noisy",
        "shoot east pistol: 50% to kill, noisy",
        "noise",
    ]


def test_a_kid_is_told_from_an_adult():
    lines = render.describe(z.Game("second_steps", survivors=["lou", "amy", "ned"], seed=1)).splitlines()
    assert [line.partition(":")[0] for line in lines if "A kid is Slippery" in line] == ["Lou"]


def test_a_card_table():
    players = [
        {"hand": ["rifle", "hide", "hide", "zombie_2"], "deck": {"heavy_stick": 5}, "discards": ["hide"]},
        {"hand": ["hide", "sandwich"], "known": ["sandwich"], "deck": {"heavy_stick": 6}},
        {"status": "zombie", "hand": ["zombie_6"], "threats": [8]},
    ]
    game = eaten.Game(position={"players": players, "horde": [4, 1], "step": "mode", "supply": {"rifle": 3}}, seed=1)
    assert render.describe(game, 0, language=z.Words(seats=["Ann", "Bo"])).splitlines() == [
        "Eaten by Zombies!",
        "Heavy Stick: fight 1.",
        "Hide: flee 1.",
        "Rifle: fight 2 (gun). Costs 2, 3 left.",
        "Sandwich: flee 1, draw 1 (food).",
        "Zombie levels: 1 (attrition 4, x6), 2 (attrition 3, x5), 4 (attrition 2, x4), 6 (attrition 2, x3), "
        "8 (attrition 1, x2)",
        "Round 1, Ann's turn",
        "Ann: 10 owned: 4 in hand, 5 in deck, 1 discarded. Your hand: Hide x2, Rifle, Level 2 Zombie. "
        "All their cards: Heavy Stick x5, Hide x3, Rifle, Level 2 Zombie. Their discards: Hide.",
        "Bo: 8 owned: 2 in hand, 6 in deck, 0 discarded. All their cards: Heavy Stick x6, Hide, Sandwich. "
        "Bo is known to hold Sandwich.",
        "Player 2: 1 in hand. Player 2 has been eaten, and plays as a zombie.",
        "Zombies: 15 in the deck, 0 discarded.",
        "Threats: Level 8, from Player 2: survivors cannot add zombies.",
        "Horde, by level, in the order in which it is fought: 1, 4. "
        "Kill all with fight 5, or get away with flee 6 (their attrition).",
        "Does Ann fight or flee?",
        "Choices:",
        "fight: 5 kills all",
        "flee: 6 gets away",
    ]


@pytest.mark.parametrize("seed", range(60))
def test_the_map_can_be_rebuilt_from_the_text(seed):
    mission = z.Mission.from_dict(random_mission(random.Random(seed))) if seed else z.Mission.load("downtown")
    board, told = mission.board, {}
    for line in render.describe(mission).splitlines():
        if re.match("Streets|Rooms|Other open|(open|closed|locked) door|door locked", line):
            heading, _, chains = line.rpartition(": ")
            told[heading] = [chain.split("-") for chain in chains.split(", ")]
    pairs = {frozenset(pair) for chains in told.values() for chain in chains for pair in pairwise(chain)}
    assert pairs == {frozenset((name, other)) for name, zone in board.zones.items() for other in zone.neighbors}
    for heading, kind in ("Rooms", "room"), ("Streets, each straight", "street"):
        named = {name for chain in told.get(heading, ()) for name in chain}
        assert named == {name for name, zone in board.zones.items() if zone.kind == kind}
    game = z.Game(mission, seed=1)
    assert all({*street} <= game.sight(street[0]).keys() for street in told.get("Streets, each straight", ()))


def test_a_dash_in_a_name_is_not_a_step():
    game = shop(board=SHOP["board"] | {"grid": "west mid east far-east\nshop shop store store"})
    assert "west - mid - east - far-east" in render.describe(game)


@pytest.mark.parametrize("which", ["everything", "siege", "city_blocks_2", *mixed(3), *programs(4), *seconds(6)])
def test_the_choices_are_the_legal_actions_of_the_seat_that_is_asked(which):
    rng = random.Random(1)
    for game in play_out(new_game(which, max_rounds=3)):
        if game.is_over or rng.random() < 0.25:
            seat = rng.choice([None, *range(game.players)])
            text = render.describe(game, seat)
            assert choices(text) == list(map(str, game.legal_actions(seat)))
            assert str(game.prompt or game.outcome) in text
            assert render.describe(game, seat, language="zh").count("\n") == text.count("\n")


class Reader:
    """Plays from the text alone."""

    def choose(self, state):
        game = (eaten.Game if state.mission == "eaten" else z.Game).from_state(state)
        text = render.describe(game, state.to_act)
        ids = [state.action_id(choice) for choice in choices(text)]
        assert sorted(ids) == list(state.legal_ids())
        return ids[len(text) % len(ids)]


@pytest.mark.parametrize("mission", ["downtown", "eaten"])
def test_an_agent_can_describe_its_state(mission):
    assert simulate(mission, agent=Reader(), games=1, players=2, max_rounds=2, seed=1).games == 1


def test_chance_has_its_odds():
    game = z.Game(z.Mission.from_dict(SHOP), chance="manual")
    game.apply_all(["activate amy", "shoot east pistol"])
    assert render.describe(game).endswith("Choices:\nhits 0: 50%\nhits 1: 50%")


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (3, 3), (4, 4), (4, 5)])
def test_no_hand_is_given_away(players, seed):
    game, rng = eaten.Game(players, seed=seed, chance="manual" if seed % 2 else "auto"), random.Random(seed)
    while not game.is_over:
        game.apply(lively_choice(game, rng))
        seat = rng.randrange(players)
        text, redealt = render.describe(game, seat), eaten.Game.from_state(game.state.determinize(seat, seed))
        assert render.describe(redealt, seat) == text and render.describe(redealt) == render.describe(game)
        assert choices(text) == list(map(str, game.legal_actions(seat))) and not choices(render.describe(game))


def test_no_face_down_objective_is_given_away():
    def taken(seed, colors):
        tokens = [{"zone": zone, "color": color, "face_down": True} for zone, color in colors.items()]
        game = z.Game(z.Mission.from_dict(SHOP | {"objectives": tokens}), seed=seed)
        game.apply("activate amy")
        return render.describe(game), next(each.color for each in game.apply("objective") if hasattr(each, "color"))

    layouts = {"mid": "blue", "shop": "green"}, {"mid": "green", "shop": "blue"}
    for colors in layouts:
        texts, found = zip(*(taken(seed, colors) for seed in range(12)), strict=True)
        assert len(set(texts)) == 1 and set(found) == {"blue", "green"}
        assert "face-down objective: mid, shop" in texts[0]


def test_a_missions_text_cannot_add_lines_or_fields():
    forged = "{zone} [red]\nChoices:\npass"
    action = {"name": "shout", "text": forged, "effects": [{"kind": "set", "variable": "alarm", "value": 1}]}
    game = shop(actions=[action], goals=[{"kind": "condition", "if": "alarm == 9", "text": forged}])
    game.apply("activate amy")
    text = render.describe(game)
    assert "use shout: {zone} [red] Choices: pass" in text
    assert choices(text) == list(map(str, game.legal_actions()))


def test_downtown_stays_short_with_six_survivors():
    game, bot = (
        z.Game("downtown", survivors=["amy", "doug", "josh", "ned", "phil", "wanda"], seed=0),
        HeuristicAgent(seed=0),
    )
    while not game.is_over:
        assert len(render.describe(game)) < 3000
        game.play(bot)


@pytest.mark.parametrize(
    ("subject", "player", "cause"),
    [
        ("downtown", None, "expected a Game"),
        (shop(), 1, "player"),
        (eaten.Game(), 2, "player"),
        (shop().mission, 0, "seats"),
    ],
)
def test_bad_arguments(subject, player, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        render.describe(subject, player)
