"""A report says what the games, played one by one, say."""

import csv
import io
import json
import pickle
from collections import Counter
from html.parser import HTMLParser

import pytest

import zombicide as z
from zombicide import eaten, saves
from zombicide.ai import play_game, simulate

ALLEY = {
    "name": "Alley",
    "board": {"grid": "a b c d e"},
    "start": "b",
    "spawns": [{"zone": "e"}],
    "objectives": [{"zone": "d"}],
    "goals": [{"kind": "take_objectives"}],
    "losses": [{"kind": "deaths", "count": 2}, {"kind": "overrun", "zones": ["a", "b"]}],
}
ENDLESS = {"board": {"grid": "a b"}, "start": "a"}


def rows_of(mission, **arguments):
    text = io.StringIO()
    report = simulate(mission, csv=text, **arguments)
    return report, list(csv.DictReader(io.StringIO(text.getvalue())))


@pytest.mark.parametrize("agent", ["random", "heuristic"])
@pytest.mark.parametrize("mission", ["tutorial", z.Mission.from_dict(ALLEY)], ids=["tutorial", "alley"])
def test_a_report_adds_up_its_games(mission, agent):
    arguments = {"agent": agent, "seed": 5, "players": 2, "max_rounds": 5}
    report, rows = rows_of(mission, games=40, **arguments)
    games = [play_game(mission, index, **arguments) for index in range(40)]
    deaths = [[event.zone for event in game.events() if event.kind == "survivor_died"] for game in games]

    assert report.wins == sum(game.outcome.won for game in games)
    assert report.truncated == sum(game.outcome.truncated for game in games)
    assert report.wins + report.losses + report.truncated == report.games == 40
    assert report.seat_wins == report.seat_champions == (report.wins, report.wins)
    assert report.reasons == Counter(game.outcome.reason for game in games)
    assert report.rounds == Counter(game.view().round for game in games)
    assert report.winning_rounds == Counter(game.view().round for game in games if game.outcome.won)
    assert report.deaths == Counter(zone for zones in deaths for zone in zones)
    assert report.decisions == sum(game.revision for game in games)
    assert report.mean_progress == pytest.approx(sum(game.state.progress() for game in games) / 40, abs=1e-6)
    for index, (row, game, zones) in enumerate(zip(rows, games, deaths, strict=True)):
        figures = [int(row[key]) for key in ("game", "seed", "rounds", "decisions", "deaths")]
        assert figures == [index, game.seed, game.view().round, game.revision, len(zones)]
        assert row["reason"] == game.outcome.reason
        assert row["condition"] in game.outcome.text


def test_each_losing_condition_is_counted_apart():
    mission = z.Mission.from_dict(ALLEY)
    report, rows = rows_of(mission, games=300, agent="random", seed=1)
    assert set(report.conditions) == {str(loss) for loss in mission.losses}
    assert report.conditions == Counter(row["condition"] for row in rows if row["condition"])
    assert sum(report.conditions.values()) == report.reasons[z.Reason.LOSS_CONDITION]


def test_a_game_is_an_ordinary_game_with_its_seed():
    played = play_game("downtown", 12345, agent="random", seed=-3)
    again = z.Game("downtown", seed=played.seed)
    again.apply_all(event.action for event in played.events() if event.kind == "answered" and not event.automatic)
    assert again.is_over
    assert again.events() == played.events()


def test_seeds_matter_and_a_drawn_one_is_kept():
    drawn = simulate("downtown", games=50, agent="random")
    assert simulate("downtown", games=50, agent="random", seed=drawn.seed) == drawn
    one, other = (simulate("downtown", games=50, agent="random", seed=seed) for seed in (1, 2))
    assert one.deaths != other.deaths


def test_endless_games_are_cut_off():
    report = simulate(z.Mission.from_dict(ENDLESS), games=3, agent="random", seed=1)
    assert (report.truncated, report.wins, report.losses, report.rounds) == (3, 0, 0, {200: 3})
    assert "cut off after round 200" in str(report)
    assert "Nobody died" in report.to_html()


def test_the_interval_is_wilsons():
    report = simulate("tutorial", games=500, agent="random", seed=1)
    assert report.wins
    for bound in report.interval:
        assert abs(report.win_rate - bound) == pytest.approx(1.96 * (bound * (1 - bound) / 500) ** 0.5, rel=1e-4)
    assert report.interval[0] < report.win_rate < report.interval[1]
    assert simulate("downtown", games=7, agent="random", seed=1).interval[0] == 0


def test_a_report_is_a_frozen_value():
    report = simulate("tutorial", games=20, agent="random", seed=1, rules=z.Rules.rulebook(abomination_hits=3))
    assert pickle.loads(pickle.dumps(report)) == report
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()
    assert "Rules: rulebook, abomination_hits=3" in str(report)
    with pytest.raises(AttributeError):
        report.wins = 20
    with pytest.raises(TypeError):
        report.deaths["c2"] = 0


def test_the_first_lost_games_are_saved(tmp_path):
    arguments = {"agent": "random", "seed": 2, "max_rounds": 5}
    _, rows = rows_of("tutorial", games=60, save_losses=tmp_path / "new", max_saves=6, jobs=3, **arguments)
    lost = [row for row in rows if row["result"] == "lost"]
    assert 6 < len(lost) < 60
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == [f"game-{row['game']:0>4}-{row['seed']}.json" for row in lost[:6]]
    for file, row in zip(files, lost, strict=False):
        assert saves.load(file).events() == play_game("tutorial", int(row["game"]), **arguments).events()


def test_the_card_game_is_counted_by_seat():
    arguments = {"agent": ["random", "heuristic", "random"], "seed": 1, "first": 1}
    report, rows = rows_of("eaten", games=30, **arguments)
    games = [play_game("eaten", index, **arguments) for index in range(30)]
    outcomes = [game.outcome for game in games]
    assert isinstance(games[0], eaten.Game)
    assert report.seat_wins == tuple(sum(seat in each.winners for each in outcomes) for seat in range(3))
    assert report.seat_champions == tuple(sum(seat in each.champions for each in outcomes) for seat in range(3))
    assert report.reasons == Counter(each.reason for each in outcomes)
    assert [tuple(map(int, row["winners"].split())) for row in rows] == [each.winners for each in outcomes]
    assert "1: heuristic" in str(report)
    assert "Rules: first=1" in str(report)
    assert "Wins by seat" in report.to_html()


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.texts.append(text)


def test_the_page_stands_alone_and_names_stay_text():
    name, zone = '<script>"{x}" & [red]</script>', "<img/src=x>"
    board = {"board": {"grid": f"{zone} b c"}, "start": zone, "spawns": [{"zone": "c"}]}
    report = simulate(z.Mission.from_dict(board | {"name": name}), games=20, agent="random", seed=1)
    page = Page(report.to_html())
    assert "svg" in page.tags
    assert page.tags.isdisjoint({"script", "img", "link"})
    assert page.attributes.isdisjoint({"src", "href"})
    assert {name, f"{zone}: {report.deaths[zone]}"} <= set(page.texts)
    assert name in str(report)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"start": -1}, "start must be"),
        ({"seed": "one"}, "seed must be"),
        ({"budget": 0}, "budget must be"),
        ({"max_rounds": 0}, "max_rounds must be"),
        ({"players": 9}, "players must be"),
        ({"agent": "randon"}, "did you mean 'random'"),
        ({"agent": None}, "an agent is"),
        ({"agent": ["random", "random"], "players": 1}, "2 agents for 1 seat"),
        ({"executor": "tcp"}, "executor must be"),
        ({"progress": True}, "progress must be"),
        ({"save_losses": True}, "save_losses must be"),
        ({"player": 2}, "did you mean 'players'"),
        ({"mission": "eaten", "survivors": ["amy"]}, "unknown option for eaten"),
    ],
)
def test_bad_arguments_are_refused_before_a_file_is_touched(tmp_path, arguments, cause):
    earlier = tmp_path / "games.csv"
    earlier.write_text("kept")
    with pytest.raises(z.ZombicideError, match=cause):
        simulate(**{"mission": "tutorial", "csv": earlier} | arguments)
    assert earlier.read_text() == "kept"


def test_each_lose_effect_is_named_by_its_text():
    endings = {"a": "=1+1\nis <b>wrong</b>.", "c": "The bridge falls.", "d": ""}
    triggers = [
        {"when": {"kind": "zone_entered", "zone": zone}, "effects": [{"kind": "lose", "text": text}]}
        for zone, text in endings.items()
    ]
    mission = z.Mission.from_dict({"board": {"grid": "a b c\n. d ."}, "start": "b", "triggers": triggers})
    report, rows = rows_of(mission, games=30, agent="random", seed=1)
    outcomes = [str(play_game(mission, index, agent="random", seed=1).outcome) for index in range(30)]
    assert set(report.conditions) == {"=1+1\nis <b>wrong</b>", "The bridge falls", "the mission has failed"}
    assert report.conditions == {cause: sum(cause in each for each in outcomes) for cause in report.conditions}
    assert {row["condition"] for row in rows} == {"'=1+1 is <b>wrong</b>", "The bridge falls", "the mission has failed"}
    assert "lost: =1+1 is <b>wrong</b>" in str(report)
    assert "lost: =1+1 is &lt;b&gt;wrong" in report.to_html()
