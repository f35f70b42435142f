"""The group, and the commands that ask no questions."""

import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support.terminal import STREET, run, words

import zombicide as z
from zombicide._cli import main
from zombicide._cli.commands import options

CONTENT = '[items.saw]\nmelee = { dice = 2 }\n[survivors.zed]\nblue = ["starts_with_saw"]\n'
CARDS = "[swag]\nbat = { cost = 2, fight = 2 }\n"

COMMANDS = ("missions", "show", "check", "play", "table", "simulate", "replay", "generate")


def test_alone_it_prints_the_help():
    result = run()
    assert result.exit_code == 0
    assert all(f"  {name} " in result.stdout for name in COMMANDS)


def test_version():
    result = run("--version")
    assert (result.exit_code, result.stdout.split()[0]) == (0, "zombicide")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("chek", "unknown command 'chek'; did you mean 'check'"),
        ("--loud", "unknown option '--loud'; choose from --version, --help"),
        ("show", "MISSION"),
        ("show downtwon", "did you mean 'downtown'"),
        ("show eaten", "no board"),
        ("show tutorial --svg nowhere/map.svg", "nowhere/map.svg: No such file"),
        ("show tutorial --svg street.toml", "there already"),
        ("replay nothing.json", "nothing.json: "),
        ("replay street.toml", "not a saved game"),
        ("play tutorial --players 9", "players must be"),
        ("play tutorial --players two", "not a valid integer"),
        ("play tutorial --survivors amy,nedd", "did you mean 'ned'"),
        ("play tutorial --rules rulebok", "did you mean 'rulebook'"),
        ("play tutorial --rules run_over", "needs a value"),
        ("play tutorial --rules run_over=", "SWITCH=VALUE"),
        ("play tutorial --rules runover=each", "did you mean 'run_over'"),
        ("play tutorial --rules abomination_hits=0", "too small"),
        ("play tutorial --max-rounds 0", "--max-rounds"),
        ("play tutorial --cards box.toml", "is for eaten"),
        ("play tutorial --bot mcts", "SEAT=AGENT"),
        ("play tutorial --bot 1=mcts", "the only seat is 0"),
        ("play tutorial --bot 0=mtcs", "did you mean 'mcts'"),
        ("play tutorial --save street.toml", "there already"),
        ("play tutorial --save nowhere/game.json", "No such file"),
        ("play eaten --survivors amy", "not for eaten"),
        ("play eaten --rules run_over=each", "unknown switch"),
        ("play eaten --cards box.toml", "box.toml"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(folder, command, cause):
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("\n") == 1
    assert cause in result.stderr
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"street.toml": STREET}


@pytest.mark.parametrize(
    "command", ["?", "--?", "missions ?", "show ?", "check ?", "replay ?", "play tutorial --bot ?"]
)
def test_an_argument_cannot_send_escape_codes(command):
    result = CliRunner().invoke(main, command.replace("?", "x\x1b]0;title\x07").split(), color=True)
    assert result.exit_code == 2
    assert "\x1b]" not in result.output
    assert "\x07" not in result.output


@pytest.mark.parametrize("command", ["show", "check", "play"])
def test_markup_in_a_mission_stays_text(command):
    Path("odd.toml").write_text(STREET.replace('"Street"', '"[/b] :smile:"\nbriefing = "[red]Run[/]"'))
    assert "[/b] :smile:" in run(command, "odd.toml").stdout


def test_a_terminal_that_knows_only_ascii_gets_the_whole_map():
    Path("cafe.toml").write_text(STREET.replace("Street", "Café 街"), encoding="utf-8")
    result = CliRunner(charset="ascii").invoke(main, ["show", "cafe.toml"], catch_exceptions=False)
    assert result.exit_code == 0
    assert "+--" in result.stdout
    assert len({len(line) for line in result.stdout.splitlines() if line.startswith(("+", "|"))}) == 1


def test_missions_lists_each_with_its_size_and_briefing():
    own, published = map(words, run("missions", columns=300).stdout.split("Season 1 rulebook"))
    for name in z.mission_names():
        mission = z.Mission.load(name)
        if not mission.source:
            assert words(f"{name} {mission.edition} {len(mission.board.zones)} {mission.briefing}") in own
        elif mission.team:
            facts = f"{mission.difficulty}, {mission.team}+ survivors {len(mission.board.zones)} zones"
            assert words(f"{mission.number} {name} {mission.briefing} {facts}") in published
    assert "medium, 1-3 survivors" in published


@pytest.mark.parametrize("columns", [80, 100])
def test_show_fits_the_terminal(columns):
    lines = run("show", "downtown", columns=columns).stdout.splitlines()
    assert columns - 10 < max(map(len, lines)) <= columns
    assert all(zone in "".join(lines) for zone in z.Mission.load("downtown").board.zones)


def test_show_writes_a_picture():
    for _ in range(2):
        assert run("show", "street.toml", "--svg", "map.svg").exit_code == 0
    assert ElementTree.parse("map.svg").getroot().tag.endswith("svg")
    assert run("show", "street.toml", "--svg", "-").stdout.strip() == Path("map.svg").read_text("utf-8").strip()


def test_check_reports_every_problem_of_every_file():
    Path("bad.toml").write_text(STREET.replace('zone = "d"', 'zone = "dd"').replace("walker", "wlaker"))
    result = run("check", "bad.toml", "missing.toml", "street.toml")
    assert result.exit_code == 2
    assert all(part in result.stderr for part in ("bad.toml: spawns[0].zone", "'walker'", "missing.toml"))
    assert result.stdout == "street.toml: ok (Street, 5 zones)\n"


def test_check_warns_of_a_mission_that_is_over_at_once():
    Path("over.toml").write_text('start = "a"\ngoals = [{ kind = "occupy", zones = ["a"] }]\nboard.grid = "a b"')
    assert "over before its first decision. The survivors win" in run("check", "over.toml").stdout


def test_check_warns_of_a_party_only_if_no_dealt_team_is_large_enough():
    text = 'start = "a"\nexits = ["b"]\ngoals = [{ kind = "escape", survivors = 5 }]\nboard.grid = "a b"\n'
    Path("five.toml").write_text(text)
    assert run("check", "--strict", "five.toml").exit_code == 0
    Path("five.toml").write_text(text + "max_players = 1")
    assert "warning: five.toml: no number of players can play it" in run("check", "five.toml").stdout


def test_a_warning_fails_only_a_strict_check():
    Path("shut.toml").write_text(STREET.replace('doors = [{ between = ["a", "shop"], open = true }]', ""))
    result = run("check", "shut.toml")
    assert result.exit_code == 0
    assert "warning: shut.toml: objectives[0]: the objective in 'shop' cannot be reached" in result.stdout
    assert run("check", "--strict", "shut.toml").exit_code == 2


@pytest.mark.parametrize(
    ("text", "report"),
    [
        (CARDS, "kinds of swag"),
        (CARDS.replace("fight", "fihgt"), "did you mean 'fight'"),
        (CARDS.replace("swag", "swga"), "did you mean 'swag'"),
        ("[zombies.8]\nattrition = 2", "kinds of swag"),
        ('zombies = [{ zone = "a", walker = 1 }]', "'board' is missing"),
        (CONTENT, "ok (1 item, 1 survivor to include)"),
        (CONTENT.replace("[", "[content.", 1).replace("[surv", "[content.surv"), "ok (1 item, 1 survivor to include)"),
        (CONTENT.replace("items", "itmes"), "did you mean 'items'"),
        (CONTENT.replace("with_saw", "with_sawe"), "file.toml: survivors.zed: unknown item 'sawe'"),
    ],
)
def test_check_tells_the_sorts_of_file_apart(text, report):
    Path("file.toml").write_text(text)
    assert report in run("check", "file.toml").output


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("play cards.toml", "cards.toml: expected a mission, but found cards for the card game"),
        ("show gear.toml", "gear.toml: expected a mission, but found content for a mission to include"),
        ("simulate won.json", "won.json: expected a mission, but found a saved game"),
        ("play eaten --cards street.toml", "street.toml: expected cards for the card game, but found a mission"),
        ("check both.toml", "include[0]: street.toml: expected content for a mission to include, but found a mission"),
    ],
)
def test_a_file_of_the_wrong_sort_is_refused_in_one_line(won, command, message):
    Path("cards.toml").write_text(CARDS)
    Path("gear.toml").write_text(CONTENT)
    Path("both.toml").write_text('include = ["street.toml"]\n' + STREET)
    result = run(*command.split())
    assert (result.exit_code, [message in line for line in result.stderr.splitlines()]) == (2, [True])


@pytest.mark.parametrize(
    ("given", "rules"),
    [
        (["rulebook"], z.Rules.rulebook()),
        (["default"], z.Rules()),
        ([], z.Rules(abomination_hits=2)),
        (["Run-Over = priority"], z.Rules(abomination_hits=2, run_over="priority")),
        (
            ["danger_xp=5,10,20,rulebook", "police_aaahh=no"],
            z.Rules.rulebook(danger_xp=(5, 10, 20), police_aaahh=False),
        ),
    ],
)
def test_switches_go_on_top_of_the_preset_or_else_of_the_missions_rules(given, rules):
    Path("hard.toml").write_text("rules = { abomination_hits = 2 }" + STREET)
    assert options.game_arguments("hard.toml", rules=given)["rules"] == rules


@pytest.fixture
def won():
    game = z.Game("street.toml", seed=1)
    game.apply_all(["noise", "move shop", "objective"])
    game.save("won.json")
    return game


def test_replay_into_a_pipe_tells_the_whole_story(won):
    story = words(run("replay", "won.json").stdout)
    assert all(str(event) in story for event in won.events() if not event.minor)


def test_replay_steps_both_ways(won):
    result = run("replay", "won.json", "--step", typing=["", "2", "b", "9", "e", "q", "never read"])
    assert [part[0] for part in result.stdout.split("\nStep ")[1:]] == list("012113")
    assert "a step from 0 to 3" in result.stdout
    assert [str(won.outcome) in screen for screen in result.stdout.split("\nStep ")[4:6]] == [False, True]


def test_show_and_check_take_a_save(won):
    assert "(1/1)" in run("show", "won.json").stdout
    assert "a saved game" in run("check", "won.json").stdout


@pytest.mark.parametrize("command", ["play", "show", "check", "replay"])
def test_a_damaged_save_is_refused_as_a_save(won, command):
    Path("won.json").write_text(won.dumps()[:300])
    result = run(command, "won.json")
    assert result.exit_code == 2
    assert "cut short" in result.stderr


def test_the_story_example_tells_a_win(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "docs" / "examples" / "story.py"))
    story = capsys.readouterr().out
    assert "Round 1 begins." in story and re.fullmatch(r"The survivors win in round \d+\.", story.splitlines()[-1])
    assert max(map(len, story.splitlines())) <= 80
