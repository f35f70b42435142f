"""Writes ``recorded/``. From ``tests/``, with the Python of a build of the release: ``python -m release.record``."""

import json
import random
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
import tomli
from support.random_effects import random_edit, random_scripted_mission
from support.table import ROAD, Table, at, do, riding, trigger

import zombicide as z
from release import content, games
from release.recordings import FILES, RECORDED, SAVES
from zombicide import ai

WINS = Path(__file__).parents[1] / "shipped" / "wins"
OWN_MISSIONS = sorted(path.name for path in FILES.iterdir() if path.name != "cards.toml")
#: How many answers share a digest.
STRETCH = 20
DULL = ("pass", "noise", "done")
PUZZLE = {
    "players": [
        {"hand": ["rifle", "rifle", "hide"], "deck": {"heavy_stick": 5, "hide": 4}},
        {"hand": ["hide", "zombie_2"], "deck": {"heavy_stick": 6}},
    ],
    "horde": [4, 1, 2],
    "step": "mode",
}
TABLE_MODES = {
    "auto": {},
    "manual": {"chance": "manual"},
    "table": {"chance": "table"},
    "tracking": {"track": "zombies"},
    "companion": {"chance": "table", "track": "zombies"},
}
#: Shipped missions that have been mended since. Their saves hold them as they were.
MENDED = ("bad_blood", "dog_days", "sirens")


def planned_games():
    """Each game's name, its setup, the share of its answers that are random, and the most answers to record."""
    for index, name in enumerate(z.mission_names()):
        most = z.Mission.load(name).max_players
        setup = {"mission": name, "seed": index, "players": 1 + index % most}
        yield f"{name}-heuristic", setup, 0, 500
        other = setup | {"players": 1 + (index + 3) % most, "rules": "rulebook"}
        yield f"{name}-rulebook", other | {"chance": "manual" if index % 2 else "auto", "max_rounds": 8}, 0.4, 200
    for index, name in enumerate(OWN_MISSIONS):
        setup = {"mission": name, "seed": index, "players": 2}
        yield f"{Path(name).stem}-heuristic", setup, 0.2, 200
        yield f"{Path(name).stem}-random", setup | {"chance": "manual" if index % 2 else "auto"}, 1, 200
    for seed in range(4):
        yield f"veterans-{seed}", {"mission": "veterans.toml", "seed": 100 + seed}, 0.7, 200
        yield f"lockdown-{seed}", {"mission": "lockdown.toml", "seed": 100 + seed}, 0.7, 60
    yield (
        "large-seed",
        {"mission": "tutorial", "seed": 2**70 + 1, "survivors": ["wanda", "ned"], "max_rounds": 3},
        1,
        60,
    )
    yield "negative-seed", {"mission": "downtown", "seed": -3, "rules": {"spawn_order": "chosen"}}, 0.3, 100
    variants = {
        "standard": {},
        "manual": {"chance": "manual"},
        "switches": {"random_supply": True, "first": 1, "cleanup_before_losses": True, "zombie_turn_decay": "threat"},
        "own-cards": {"cards": "cards.toml", "swag_piles": 20, "zombie_turn_decay": "none"},
    }
    for players in 2, 3, 4:
        for index, (name, options) in enumerate(variants.items()):
            setup = {"mission": "eaten", "players": players, "seed": players * 10 + index, **options}
            yield f"eaten-{players}-{name}", setup, 0.3 * (index % 3), 300
    yield "eaten-position", {"mission": "eaten", "seed": 1, "position": PUZZLE}, 0.5, 100
    piles = ["car_horn", "raw_steak", "skeleton_key", "tree_house", "tripwire", "firecrackers"]
    yield "eaten-piles", {"mission": "eaten", "seed": 2, "swag_piles": piles, "max_rounds": 8}, 0.5, 300


def choose_answers(game, random_share, most):
    """Plays the game on, and returns the answers in notation."""
    rng, agent, answers = random.Random(1), ai.HeuristicAgent(seed=1), []
    while not game.is_over and len(answers) < most:
        if outcomes := game.chance_outcomes():
            (action,) = rng.choices(*zip(*outcomes, strict=True))
        elif rng.random() < random_share:
            # A kind first, so that rare kinds get their turn.
            legal = game.legal_actions()
            kinds = sorted({action.kind for action in legal})
            (kind,) = rng.choices(kinds, [0.2 if kind in DULL else 1 for kind in kinds])
            action = rng.choice([action for action in legal if action.kind == kind])
        else:
            action = game.state.action(agent.choose(game.state))
        game.apply(action)
        answers.append(str(action))
    return answers


def played_games():
    """Each game's name, setup and answers."""
    for name, setup, random_share, most in planned_games():
        yield name, setup, choose_answers(games.new_game(setup), random_share, most)
    for name in z.mission_names():
        win = tomli.loads((WINS / f"{name}.toml").read_text(encoding="utf-8"))
        setup = {"mission": name, "players": win["players"], "seed": win["seed"], "chance": "manual"}
        yield f"{name}-win", setup, [answer.strip() for answer in win["actions"].strip(",\n").split(",")]


def add_keys(shape, value):
    """Adds the keys of a record, and of those inside it, to a shape. English text is left out."""
    if isinstance(value, msgspec.Struct):
        for key in json.loads(msgspec.json.encode(value)):
            if key != "text":
                add_keys(shape.setdefault(key, {}), getattr(value, key, None))
    elif isinstance(value, Mapping):
        for entry in value.values():
            add_keys(shape.setdefault(games.EVERY_KEY, {}), entry)
    elif isinstance(value, tuple):
        for entry in value:
            add_keys(shape, entry)


def find_shapes(finished):
    shapes = {"zombicide": {}, "eaten": {}}
    for game in finished:
        of_game = shapes["zombicide" if isinstance(game, z.Game) else "eaten"]
        for past, events in game.replay(0):
            for record in (past.view(0), *events, *past.legal_actions()):
                add_keys(of_game.setdefault(games.shape_name(record), {}), record)
    del shapes["zombicide"]["view"]["abomination_hits"]  # Each zone has its own.
    shapes["zombicide"]["edited event"]["effects"] = {"kind": {}}  # The events that follow tell the rest.
    return shapes


def record_game(setup, answers, shapes):
    game = games.new_game(setup)
    watcher = games.Watcher(game, shapes)
    stretches = [[], *(answers[start : start + STRETCH] for start in range(0, len(answers), STRETCH))]
    return {
        "setup": setup,
        "stretches": [[", ".join(each), " ".join(watcher.play(each).values())] for each in stretches],
    }


def scripted_game(seed, **options):
    """A random mission with triggers, and mostly with packs, played with edits among the answers."""
    rng = random.Random(seed)
    game = z.Game(z.Mission.from_dict(random_scripted_mission(rng)), seed=seed, **options)
    for _ in range(80):
        if game.is_over:
            break
        if rng.random() < (0.5 if game.prompt.kind == "table" else 0.1):
            with suppress(z.IllegalAction):
                game.edit(*random_edit(rng, game))
        else:
            game.apply(rng.choice(game.legal_actions()))
    return game


def scripted_games():
    for seed in range(4):
        for mode, options in TABLE_MODES.items():
            yield f"scripted-{mode}-{seed}", scripted_game(seed, **options)
    skinner = Table(ROAD, ann=at("s1", "katana"), packs=["skinners"], zombies={"s1": "2*skinner_walker"})
    yield "skinner", skinner.play("melee katana, hits 1").game
    stranger = trigger(do("zone_entered"), do("recruit", random=True))
    yield "stranger", Table(ROAD, ann=at("s1"), recruits=["amy", "ned"], triggers=[stranger]).play("move s2").game


def corrected_games():
    """Games that the release played by a rule that has been corrected since."""
    reaper = {"ann": at("s1", "sub_mg", skills="reaper_ranged", xp=7), "zombies": {"s3": "1W 3R"}}
    rounds = "noise, move s2, shoot s3 sub_mg, hits 2"
    yield "reaper-kills-more", Table(ROAD, **reaper).play(rounds).game
    for seed in range(100):  # Until the lone Walker and one Runner die.
        table = Table(ROAD, **reaper, options={"chance": "auto", "seed": seed})
        if table.play("noise, move s2, shoot s3 sub_mg").zombies == {"s3": "2R"}:
            yield "reaper-seeded", table.game
            break
    tie = {"ann": at("s2", "sub_mg", skills="reaper_ranged"), "packs": ["skinners"]}
    table = Table(ROAD, **tie, zombies={"s3": "1W 2R 1*skinner_runner", "s6": "1W"})
    yield "reaper-asks", table.play("noise, shoot s3 sub_mg, hits 3, hit runner, hit runner").game
    van = {"cars": [{"name": "van", "kind": "police", "zone": "s1"}]}
    table = Table(ROAD, ann=riding("van", "driver"), **van).play("noise")
    yield "seated", table.edit(do("place_survivor", zone="s1")).play("leave").game


def games_to_save(finished):
    """Whole stories, stories in mid-game, and for each kind of prompt a game that begins there."""
    for name in "tutorial-win", "large-seed", "newcomers-heuristic", "eaten-2-standard", "eaten-position":
        yield f"{name}-end", finished[name]
    stories = [f"{name}-rulebook" for name in z.mission_names()]
    stories += ["everything-random", "newcomers-random", "veterans-0", "eaten-3-manual", "eaten-4-own-cards"]
    for name in stories:
        moments = [past for past, _ in finished[name].replay()]
        yield f"{name}-middle", moments[min(len(moments) // 2, 60)]
    yield from ((name, game) for name, game in finished.items() if name.startswith("scripted"))
    latest = {}
    for game in finished.values():
        for past, _ in game.replay():
            kind = past.prompt.kind if past.prompt else "end"
            latest[f"{'board' if isinstance(game, z.Game) else 'eaten'}-from-{kind}"] = past
    for name, past in sorted(latest.items()):
        yield name, type(past).from_state(past.state)


def record_saves(finished, shapes):
    """Adds this release's saves to those of earlier ones, and describes them all."""
    for folder, played in (str(z.saves.FORMAT), games_to_save(finished)), ("corrected", corrected_games()):
        (SAVES / folder).mkdir(exist_ok=True)
        for name, game in played:
            game.save(SAVES / folder / f"{name}.json")
    for path in sorted(SAVES.glob("*/*.json")):
        answers = [] if path.parent.name == "corrected" else choose_answers(z.saves.load(path), 0.5, STRETCH)
        holds = games.describe_loaded(z.saves.load(path), shapes, answers)
        yield f"{path.parent.name}/{path.stem}", {"next": ", ".join(answers), "holds": holds}


def write(name, data, levels):
    (RECORDED / f"{name}.json").write_text(f"{as_lines(data, levels)}\n", encoding="utf-8")


def as_lines(data, levels):
    """JSON with a line for each entry of the outer levels."""
    if levels and isinstance(data, dict):
        lines = (f"{json.dumps(key)}: {as_lines(value, levels - 1)}" for key, value in data.items())
        return "{\n" + ",\n".join(lines) + "\n}"
    if levels and isinstance(data, list):
        return "[\n" + ",\n".join(as_lines(entry, 0) for entry in data) + "\n]"
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def main():
    if Path(__file__).parents[2] in Path(z.__file__).parents:
        raise SystemExit("This is the working tree's zombicide. Record with a build of the release, made elsewhere.")
    missions = [name for name in (*z.mission_names(), *OWN_MISSIONS) if name not in MENDED]
    write("missions", {name: content.describe_mission(name) for name in missions}, 1)
    write("cards", {name: content.describe_cards(name) for name in ("standard", "cards.toml")}, 2)
    write("box", content.describe_box(), 2)

    played, finished = list(played_games()), {}
    for name, setup, answers in played:
        finished[name] = games.new_game(setup)
        finished[name].apply_all(answers)
    finished |= scripted_games()
    shapes = find_shapes(finished.values())
    write("shapes", shapes, 2)
    pinned = [each for each in played if each[1]["mission"] not in MENDED]
    write("games", {name: record_game(setup, answers, shapes) for name, setup, answers in pinned}, 3)
    write("saves", dict(record_saves(finished, shapes)), 1)


if __name__ == "__main__":
    main()
