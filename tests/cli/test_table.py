"""The companion for a real table."""

import random
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from support.terminal import STREET, answer_to, run, words

import zombicide as z
from zombicide import ai
from zombicide._cli.companion.report import report
from zombicide._cli.companion.verbs import VERBS
from zombicide._cli.companion.vocabulary import Vocabulary
from zombicide._cli.companion.zombie_cards import CardReader
from zombicide._text.english import plural
from zombicide.content import PACKS

SAVE = "zombicide-town.json"
TOWN = """
name = "Town"
start = "a"
goals = [{ kind = "take_objectives" }]
objectives = [{ zone = "7B.A" }]
doors = [{ between = ["a", "7B.A"] }, { between = ["e", "vault"], locked = true }]
spawns = [{ zone = "d" }, { zone = "e" }]
zombies = [{ zone = "b", walker = 2, runner = 1 }, { zone = "c", walker = 3 }]
survivors = [{ name = "amy" }, { name = "ned" }, { name = "wanda" }]
recruits = ["doug"]
cars = [{ name = "van", kind = "police", zone = "a" }]
lying = [{ zone = "e", items = ["rice"] }]

[[triggers]]
when = { kind = "zone_entered", zone = "e" }
effects = [
  { kind = "tell", text = "[red]Keys![/red]" },
  { kind = "set_door", between = ["e", "vault"], locked = false },
  { kind = "recruit" },
]

[board]
grid = "7B.A a b c d e vault"
rooms = ["7B.A", "vault"]
"""


@pytest.fixture(autouse=True)
def town(folder):
    (folder / "town.toml").write_text(TOWN)


def table(*typing, options=()):
    return run("table", "town.toml", "--seed", 1, *options, typing=typing)


def saved(path=SAVE):
    return z.Game.load(path).view()


def horde(view, zone):
    return {name: count for name, count in view.zones[zone].zombies.items() if count}


@pytest.mark.parametrize(
    ("typed", "zones"),
    [
        ("amy ned b", "bba"),
        ("all c", "ccc"),
        ("AMY to b wan in c", "bac"),
        ("move am and ned to d; w b", "ddb"),
        ("amy b, c", "caa"),
    ],
)
def test_survivors_are_placed(typed, zones):
    table(typed)
    assert "".join(saved().survivors[name].zone for name in ("amy", "ned", "wanda")) == zones


@pytest.mark.parametrize(
    ("typed", "left", "xp"),
    [
        ("amy kills 2w 1r b", {}, 3),
        ("kill amy 2 walkers in b", {"runner": 1}, 2),
        ("amy b, kills runner", {"walker": 2}, 1),
        ("amy kills all b", {}, 3),
        ("amy kills all walkers b", {"runner": 1}, 2),
        ("amy k w b", {"walker": 1, "runner": 1}, 1),
        ("remove 2w b", {"runner": 1}, 0),
        ("add 1f 1a b", {"walker": 2, "runner": 1, "fatty": 1, "abomination": 1}, 0),
        ("push 2 c b", {"walker": 4, "runner": 1}, 0),
    ],
)
def test_zombies_are_killed_and_corrected(typed, left, xp):
    table(typed)
    assert (horde(saved(), "b"), saved().survivors["amy"].xp) == (left, xp)


@pytest.mark.parametrize(
    ("typed", "read", "expected"),
    [
        ("noise b 3, noise b", lambda view: view.zones["b"].noise_tokens, 4),
        ("noise b 3, noise b 1", lambda view: view.zones["b"].noise_tokens, 1),
        ("noise b 3 c 2", lambda view: view.zones["c"].noise_tokens, 2),
        ("all c, noise 2", lambda view: view.zones["c"].noise_tokens, 2),
        ("amy xp 8, xp -2", lambda view: (view.survivors["amy"].xp, view.danger), (6, "blue")),
        ("amy opens", lambda view: view.doors[0].open, True),
        ("open 7ba empty", lambda view: (view.doors[0].open, horde(view, "7B.A")), (True, {})),
        ("open 7b.a a, close a", lambda view: view.doors[0].open, False),
        ("open vault force", lambda view: view.doors[1].open, True),
        ("amy ned wounded, ned healed", lambda view: [each.wounds for each in view.survivors.values()], [1, 0, 0, 0]),
        ("amy dead, ned escapes", lambda view: [e.status for e in view.survivors.values()][:2], ["dead", "escaped"]),
        ("van amy c", lambda view: (view.cars["van"].zone, view.survivors["amy"].zone), ("c", "c")),
        ("amy finds fire axe, finds pan, discards pan", lambda view: view.survivors["amy"].hands, ("fire_axe",)),
        ("amy drops rice", lambda view: dict(view.zones["a"].items), {"rice": 1}),
        ("recruit doug c", lambda view: view.survivors["doug"].zone, "c"),
        ("spawn d off", lambda view: [spawn.active for spawn in view.spawns], [False, True]),
        ("ned c, trigger 0", lambda view: view.survivors["doug"].zone, "c"),
        ("amy objective 7ba", lambda view: (view.outcome.won, view.survivors["amy"].xp), (True, 5)),
        ("game lost", lambda view: view.outcome.won, False),
    ],
)
def test_an_entry_changes_the_game(typed, read, expected):
    table(typed)
    assert read(saved()) == expected


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("amy", "with the zone last"),
        ("amy zz", "'zz' is no zone, car or survivor"),
        ("wnada b", "did you mean 'wanda'"),
        ("nosie b", "did you mean 'noise'"),
        ("[/bold]", "unknown entry '[/bold]'"),
        ("amy \x1b[2J", "'\\x1b[2J'"),
        ("amy b kills 2w", "put a comma"),
        ("amy b go", "put a comma before 'go'"),
        ("amy b, undo", "a line of its own"),
        ("amy b, kills 3w", "b has only 2 walkers and 1 runner Nothing in this line was entered."),
        ("amy kills 2 b", "how many of which type"),
        ("amy kills 0w b", "from 1 up"),
        ("amy kills 1w", "name the zone"),
        ("kill 1w b", "name one survivor"),
        ("kill w b", "could be walker or wanda"),
        ("add 99w b", "the supply has only"),
        ("noise b 999", "the limit is 255"),
        ("noise b " + "9" * 5000, "is no zone"),
        ("open b", "no door in b"),
        ("open vault", "is locked"),
        ("amy objective", "no objective in a"),
        ("amy healed", "no wound"),
        ("doug b", "Doug has not joined yet"),
        ("spawn d", "say 'on' or 'off'"),
        ("trigger 1", "no trigger 1"),
        ("go 4", "'4' is left over"),
        ("undo", "nothing to undo"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(typed, reply):
    result = table(typed)
    assert reply in words(result.stdout.split("\n> ", 1)[1].split("\n", 1)[1])
    assert z.Game.load(SAVE).revision == 0


def test_no_jumble_of_words_is_a_crash():
    rng = random.Random(1)
    known = [name for verb in VERBS for name in f"{verb.names} {verb.flags}".split() if name not in ("won", "lost")]
    others = "amy ned doug a b e 7ba van 2w r 0 1 -1 +3 all rice go none rush extra 1w+1r , , ; the - + # ²".split()  # noqa: SIM905
    lines = [
        " ".join(rng.sample([rng.choice(known), *rng.choices(others, k=3)], rng.randint(1, 4))) for _ in range(600)
    ]
    for deck in ("auto", "table"):
        typing = [each for line in lines for each in (line, "undo")[: 1 + (rng.random() < 0.4)]]
        assert table(*typing, options=["--deck", deck, "--save", f"{deck}.json"]).stdout.count("Taken back") > 10


def test_the_report_is_in_the_order_to_do_it():
    result = table("wanda 7ba, open a empty, go 2 4", options=["--deck", "table"])
    assert answer_to(result, "wanda 7ba, open a empty, go 2 4").startswith(
        "Wanda is in 7B.A. The door between a and 7B.A opens. "
        "a Bring 2 Walkers, 1 Runner from b. 1 bite among Amy and Ned. b Bring 3 Walkers from c. "
        "d Place 1 Walker. e Place 2 Walkers. Remove all noise tokens. Who takes the bites?"
    )


def test_a_zone_is_emptied_before_others_enter_it_and_a_runner_is_moved_once():
    told = answer_to(table("all d", "go"), "go")
    assert re.match(r"d Bring 3 Walkers from c; 1 Runner from b\..* c Bring 2 Walkers from b\.", told)


def follow(rows, board, titles):
    """Does what the rows say, from top to bottom."""
    for row in filter(lambda row: row.zone, rows):
        for verb, groups in re.findall(r"(Remove|Bring|Place) (.*?)\.(?: |$)", row.text):
            for figures, _, origin in (group.partition(" from ") for group in groups.split("; ")):
                for count, title in re.findall(r"(\d+) ([^,]+)", figures):
                    board[row.zone, titles[title]] += int(count) * (-1 if verb == "Remove" else 1)
                    if origin:
                        board[origin, titles[title]] -= int(count)
                        assert board[origin, titles[title]] >= 0


@pytest.mark.parametrize(
    ("name", "packs"),
    [("downtown", ["dogs", "seekers"]), ("ring_road", ["toxic", "skinners"]), ("city_blocks_2", []), ("sirens", [])],
)
def test_following_the_rows_gives_the_games_own_board(name, packs):
    def figures(view):
        return Counter({(zone, kind): n for zone, each in view.zones.items() for kind, n in each.zombies.items()})

    mission, rng = z.Mission.load(name).replace(packs=packs), random.Random(1)
    game = z.Game(mission, seed=1, track="zombies")
    spoken = z.Words(game=game)
    titles = {form(spoken.title(kind)): kind for kind in game.view().supply for form in (str, plural)}
    game.edit({"kind": "set_xp", "survivor": next(iter(game.view().survivors)), "xp": 20})
    while not game.is_over and game.view().round < 9:
        before = game.view()
        events = list(game.apply("zombies"))
        while game.prompt and game.prompt.kind != "table":
            events += game.apply(rng.choice(game.legal_actions()))
        rows, board = list(report(before, events, spoken)), figures(before)
        follow(rows, board, titles)
        assert board == figures(game.view())
        assert max(Counter(row.zone for row in rows if row.zone).values()) == 1
    assert game.view().round > 3


def wounds():
    return [saved().survivors[name].wounds for name in ("amy", "ned", "wanda")]


@pytest.mark.parametrize(
    ("typing", "expected"),
    [
        (["amy 2 ned wanda 3"], [2, 1, 2]),
        (["am and ned", "wanda, none"], [1, 1, 1]),
        (["amy ned amy", ""], [2, 1, 2]),
        (["ned b", "ned none"], [0, 1, 0]),
        (["amy dead, ned wounded, wanda dead"], [2, 1, 2]),
        (["amy 2", "undo", "none"], [0, 0, 0]),
    ],
)
def test_the_bites_are_asked_for_until_they_are_dealt(typing, expected):
    result = table("remove all b, add 3w a, wanda c", "go", *typing)
    assert "Who takes the bites? a: 3 bites among Amy and Ned; c: 3 bites for Wanda." in answer_to(result, "go")
    assert (wounds(), answer_to(result, typing[-1]).count("Who takes")) == (expected, 0)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("go", "say first who"),
        ("amy 2", "cannot take 2 of 1 bite"),
        ("wanda", "no bite is left"),
        ("1", "after a name"),
    ],
)
def test_a_wrong_answer_deals_no_bite(typed, reply):
    result = table("wanda 7ba", "go ", typed)
    assert reply in words(result.stdout.rpartition(f"> {typed}\n")[2])
    assert (wounds(), saved().round) == ([0, 0, 0], 2)


def test_a_resumed_game_asks_only_for_the_bites_that_are_left():
    table("go")
    assert "Who takes the bites?" in run("table", SAVE, typing=["none"]).stdout
    assert "Who takes the bites?" not in run("table", SAVE).stdout


@pytest.mark.parametrize("xp", [0, 7, 19, 43])
@pytest.mark.parametrize(("name", "packs"), [("tutorial", PACKS), ("city_blocks_2", [])])
def test_every_card_is_found_by_what_it_reads(name, packs, xp):
    game = z.Game(z.Mission.load(name).replace(packs=packs), track="zombies", chance="table")
    while game.prompt.kind != "table":
        game.apply(game.legal_actions()[0])
    game.edit({"kind": "set_xp", "survivor": next(iter(game.view().survivors)), "xp": xp})
    while game.prompt.kind != "zombie_card":
        game.apply(game.legal_actions()[0])
    vocabulary, box, level = Vocabulary(game), game.mission.content.zombie_cards, game.view().danger
    reader = CardReader(game, vocabulary)
    for card in box.values():
        line = getattr(card, level)
        mark = " manhole" * card.manhole + " rush" * card.rush
        for spell in vocabulary.abbreviation, lambda kind: f" {plural(kind)}".replace("_", " "):
            figures = "+".join(f"{count}{spell(kind)}" for kind, count in line.counts.items())
            typed = figures + mark if figures else f"{spell(line.activate)} extra" if line.activate else "nothing"
            number, length = reader.read(typed.split())
            assert (getattr(box[number], level), length) == (line, len(typed.split())), typed
            assert not figures or (box[number].manhole, box[number].rush) == (card.manhole, card.rush)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("2w 1f", "d Place 2 Walkers. e Place 1 Fatty, 2 Walkers."),
        ("2 walkers 3", "d Place 2 Walkers. e Place 1 Walker."),
        ("3 1r", "d Place 1 Walker. e Place 1 Runner."),
        ("extra r, -", "d The card places nothing. e The card places nothing."),
        ("7w", "no card reads '7w' at blue; they read 1a, 1f, 1r, 1w, 1w manhole, 2w, f extra, nothing, r extra"),
        ("1w manhole 2w", "put a comma before or after 'manhole'"),
        ("manhole", "no card reads 'manhole'"),
    ],
)
def test_a_card_is_typed_as_it_reads(typed, reply):
    assert reply in answer_to(table("go", typed, options=["--deck", "table"]), typed)


def test_real_cards_are_typed_singly_or_together():
    result = table("go", "2 4 6", "99", "2", "4", options=["--deck", "table"])
    assert "Draw 2 zombie cards, for d and e." in answer_to(result, "go")
    assert "'6' is left over" in answer_to(result, "2 4 6")
    assert "card 99" in answer_to(result, "99")
    table("go", "2, #4", options=["--deck", "table", "--save", "together.json"])
    assert saved("together.json") == saved()
    assert saved().round == 2


def test_a_card_number_is_never_taken_for_a_choice_that_was_not_seen():
    options = ["--deck", "table", "--rules", "spawn_order=chosen"]
    result = table("go 2 1", "go", "2", "4 2", options=options)
    assert "Which spawn zone is next?" in answer_to(result, "go 2 1")
    assert "1 spawn d 2 spawn e" in answer_to(result, "go")
    assert "for e and d" in answer_to(result, "2")
    assert saved().round == 2


def test_undo_takes_back_a_whole_line_and_even_the_ending():
    result = table("amy b", "ned c, noise, go", "undo", "amy objective 7ba", "ned b", "undo")
    assert "the game is over" in answer_to(result, "ned b")
    table("amy b", options=["--save", "plain.json"])
    assert saved() == saved("plain.json")


def test_a_dead_survivor_is_replaced_and_the_team_gives_up():
    typing = ["replace amy josh b", "amy dead, replace", "amy dead, replace amy with josh b, josh c", "give up"]
    result = table(*typing)
    assert answer_to(result, typing[0]) == "Amy is not dead"
    assert "josh" in answer_to(result, typing[1]).partition("as in")[0]
    assert (saved().survivors["josh"].zone, saved().outcome.reason) == ("c", "gave_up")
    run("table", SAVE, typing=["undo"])
    assert saved().outcome is None


def test_a_story_is_framed_and_stays_text():
    assert "│ [red]Keys![/red] │" in table("amy e").stdout


def test_each_entry_is_saved_before_the_next_is_read(monkeypatch):
    seen, typing = [], ["amy b", "amy c", "quit"]
    monkeypatch.setattr("builtins.input", lambda _: seen.append(saved().survivors["amy"].zone) or typing.pop(0))
    table()
    assert seen == ["a", "b", "c"]


def test_a_game_is_resumed_and_no_other_is_overwritten():
    first = table("amy b", "go")
    assert first.stdout.endswith(f"zombicide table {SAVE}\n")
    kept = Path(SAVE).read_bytes()
    assert "zombicide-town-2.json" in table("ned c").stdout
    assert table(options=["--save", SAVE]).exit_code == 2
    assert Path(SAVE).read_bytes() == kept
    resumed = run("table", SAVE, typing=["undo"])
    assert answer_to(first, "go") in words(resumed.stdout)
    assert (saved().round, saved().survivors["amy"].zone) == (1, "b")


def test_each_command_points_to_the_other_for_its_saves():
    table("amy b", "go")
    z.Game("town.toml").save("played.json")
    for arguments, advice in [
        (["play", SAVE], f"zombicide table {SAVE}"),
        (["table", "played.json"], "zombicide play played.json"),
        (["table", SAVE, "--deck", "table"], "leave out --deck"),
        (["table", "eaten"], "has no board"),
    ]:
        result = run(*arguments)
        assert result.exit_code == 2
        assert advice in result.stderr
    assert "The position is edited. Amy moves to b." in words(run("replay", SAVE).stdout)
    assert "Round 2" in run("show", SAVE).stdout
    assert run("check", SAVE).exit_code == 0


def test_the_setup_options_are_those_of_play():
    options = ["--players", 2, "--survivors", "derek,amy", "--pack", "toxic", "--rules", "wounds_to_die=3"]
    run("table", "tutorial", *options, typing=["add 2tw 1 toxic runner a3", "derek dead"])
    view = saved("zombicide-tutorial.json")
    assert horde(view, "a3") == {"toxic_walker": 2, "toxic_runner": 1}
    assert [(each.status, each.player) for each in view.survivors.values()] == [("dead", 0), ("alive", 1)]


def test_a_zone_may_be_named_like_a_verb():
    Path("verbs.toml").write_text(STREET.replace("a b c d", "a b spawn d"))
    run("table", "verbs.toml", typing=["amy spawn, noise"])
    assert saved("zombicide-street.json").zones["spawn"].noise_tokens == 1


def entries_for(events):
    """What a player would type for the events of a game with all its rules: a line for each turn and each phase."""
    lines, entries, cards, noise, moved, cars, bitten = [], [], [], {}, {}, {}, False

    def note(entry=None):
        entries.extend([" ".join(cards)] * bool(cards) + [f"{name} {zone}" for name, zone in moved.items()])
        entries.extend(filter(None, [entry]))
        cards.clear(), moved.clear()

    def end_line():
        note()
        entries.extend(f"noise {zone} {tokens}" for zone, tokens in noise.items())
        lines.extend(filter(None, [", ".join(entries)]))
        entries.clear(), noise.clear()

    for before, event in pairwise([events[0], *events]):
        match event.kind:
            case "zombies_spawned" if "Aaahh" in str(before):
                note(f"add {event.count}{event.zombie[0]} {event.zone}")
            case "survivor_moved":
                moved[event.survivor] = event.zone
            case "seat_changed":
                cars[event.survivor] = event.car
            case "car_moved":
                moved |= dict.fromkeys([event.car, *(name for name in cars if cars[name] == event.car)], event.zone)
            case "noise_made":
                noise[event.zone] = event.tokens
            case "zombies_killed":
                note(f"{event.survivor} kills {event.count}{event.zombie[0]} {event.zone}")
            case "door_opened":
                note(f"open {' '.join(event.between)}")
            case "objective_taken":
                note(f"{event.survivor} objective")
            case "zombie_card_drawn":
                cards.append(str(event.number))
            case "answered" if event.action.startswith("steer") and not event.automatic:
                note(event.action)
            case "zombies_phase_began":
                end_line()
                lines.append("go")
            case "zombies_attacked":
                bitten = True
            case "turn_ended" | "round_ended" if bitten:
                note("none")
                end_line()
                bitten = False
            case "turn_ended" | "round_ended" | "game_ended":
                end_line()
    return lines


def won_without_deaths(seed):
    """A won game of Downtown, or None. A death in the zombies' phase would have to be corrected by hand."""
    game, agent = z.Game("downtown", seed=seed, max_rounds=40), ai.HeuristicAgent(seed=seed)
    while not game.is_over:
        game.apply(game.state.action(agent.choose(game.state)))
    unusual = {"survivor_died", "loudness_changed", "zombies_shoved"}
    return game if game.outcome.won and not unusual & {event.kind for event in game.events()} else None


def test_a_whole_game_of_downtown_is_followed_in_few_entries():
    game = next(filter(None, map(won_without_deaths, range(500))))
    lines = entries_for(game.events())
    result = run("table", "downtown", "--deck", "table", typing=lines)
    followed, real = saved("zombicide-downtown.json"), game.view()
    assert not re.search("Nothing in this line|does not answer", result.stdout)
    assert followed.outcome == real.outcome
    assert all(horde(followed, zone) == horde(real, zone) for zone in real.zones)
    assert [(s.zone, s.xp) for s in followed.survivors.values()] == [(s.zone, s.xp) for s in real.survivors.values()]
    assert len(lines) <= 10 * real.round


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ('{ kind = "activate_zombies" }', "3 Walkers from c"),
        ('{ kind = "remove_zombies", zone = "c", walker = 3 }', "Remove 3 Walkers"),
        ('{ kind = "place_survivor", survivor = "ned", zone = "d" }', "Ned is in d"),
    ],
)
def test_the_setups_triggers_are_told_once(effect, told):
    Path("town.toml").write_text(f'{TOWN}\n[[triggers]]\nwhen = {{ kind = "setup" }}\neffects = [{effect}]')
    result = table()
    assert result.exit_code == 0 and told in " ".join(result.stdout.split())


def test_a_card_that_is_dropped_leaves_the_hand():
    table("amy finds rice", "amy drops rice")
    amy = saved().survivors["amy"]
    assert saved().zones["a"].items == {"rice": 1} and "rice" not in (*amy.hands, *amy.reserve)


def test_the_help_does_not_mention_the_card_game():
    assert "eaten" not in run("table", "--help").stdout
