"""A setup of the release keeps its dice, events and views, and its saves open whole."""

import pytest

import zombicide as z
from release import content, games
from release.recordings import SAVES, recorded

each_game = pytest.mark.parametrize("name", recorded("games"))
pytestmark = pytest.mark.filterwarnings("error")


def listed(answers):
    return answers.split(", ") if answers else []


@each_game
def test_the_same_answers_give_the_same_game(name):
    released = recorded("games")[name]
    watcher = games.Watcher(games.new_game(released["setup"]), recorded("shapes"))
    for answers, digests in released["stretches"]:
        start = watcher.game.revision
        found = watcher.play(listed(answers))
        changed = [what for what, digest in zip(found, digests.split(), strict=True) if found[what] != digest]
        assert not changed, f"after {start} answers, in: {answers or 'the setup'}"


@pytest.mark.parametrize("name", [name for name in recorded("saves") if not name.startswith("corrected/")])
def test_a_save_opens_whole_and_plays_on(name):
    released = recorded("saves")[name]
    game = z.saves.load(SAVES / f"{name}.json")
    saved_again = type(game).loads(game.dumps())
    for each in game, saved_again:
        assert games.describe_loaded(each, recorded("shapes"), listed(released["next"])) == released["holds"]


@pytest.mark.parametrize("encoding", [*content.ENCODINGS, "utf-32-le", "utf-32-be"])
def test_a_save_opens_in_any_encoding(encoding, tmp_path):
    name, path = "1/newcomers-random-middle", tmp_path / "save.json"
    released = recorded("saves")[name]
    text = (SAVES / f"{name}.json").read_text(encoding="utf-8")
    path.write_bytes(content.encoded(text.replace("\n", "\r\n"), encoding))
    assert games.describe_loaded(z.Game.load(path), recorded("shapes"), listed(released["next"])) == released["holds"]
