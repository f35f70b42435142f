"""A save opens as the game that it was, or is refused with the cause."""

import copy
import json
import os
import random
import stat
import warnings
from pathlib import Path

import pytest
from support.games import EVERYTHING, MISSIONS, everything_about, lively_choice, new_game, play_out, through_names
from support.table import ROAD, Table, at

import zombicide as z
from zombicide import eaten, saves

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs the links, modes and pipes of POSIX")


@pytest.fixture(autouse=True)
def no_warning_goes_unseen():
    with warnings.catch_warnings(action="error"):
        yield


@pytest.fixture
def game():
    """Two rounds in, and in the middle of a trade."""
    game = z.Game("downtown", survivors=["amy", "ned"], seed=4)
    game.apply_all(["activate amy", "noise", "pass", "pass", "activate ned", "noise", "trade amy"])
    return game


def forged(game, change):
    """The game's save with a change, and a checksum to match."""
    data = json.loads(game.dumps())
    del data["checksum"]
    change(data)
    return json.dumps(data | {"checksum": saves.checksum(data)})


def cause(text):
    with pytest.raises(z.SaveError) as caught:
        z.Game.loads(text)
    return str(caught.value)


@pytest.mark.parametrize("chance", ["auto", "manual"])
@pytest.mark.parametrize("which", [0, 1, "everything", "eaten"])
def test_at_every_prompt_a_loaded_game_is_the_original(which, chance):
    game, rng = new_game(which, chance=chance, max_rounds=2), random.Random(0)
    for _ in play_out(game):
        if game.revision and not game.is_over and rng.random() < 0.1:
            game.apply(lively_choice(game, rng))
            game.undo(force=True)
        loaded = saves.loads(text := game.dumps())
        assert everything_about(loaded) == everything_about(game)
        assert loaded.dumps() == text


@pytest.mark.parametrize("which", [*MISSIONS, "eaten"])
def test_every_position_survives_being_named(which):
    for game in play_out(new_game(which)):
        state = game.state
        assert through_names(state).key() == state.key(), game.prompt
    assert everything_about(type(game).loads(game.dumps())) == everything_about(game)


@pytest.mark.parametrize("which", [4, 5, "eaten"])
def test_a_game_from_a_state_saves_at_any_prompt(which):
    for game in play_out(new_game(which, max_rounds=2)):
        later = type(game).from_state(game.state)
        if not later.is_over:
            later.apply(later.legal_actions()[-1])
        assert everything_about(saves.loads(later.dumps())) == everything_about(later)


def test_a_save_needs_no_mission_file(tmp_path):
    path = tmp_path / "mission.toml"
    path.write_bytes(EVERYTHING.read_bytes())
    game = z.Game(path, rules=z.Rules(abomination_hits=4), max_rounds=9)
    game.save(tmp_path / "小明.json")
    path.unlink()
    for loaded in z.Game.load(tmp_path / "小明.json"), saves.load(str(tmp_path / "小明.json")):
        assert (loaded.mission, loaded.rules) == (game.mission, game.rules)
        assert everything_about(loaded) == everything_about(game)


@pytest.mark.parametrize("seed", [0, -1, 2**53, -(2**64), 10**5000], ids=range(5))
def test_any_seed_is_kept_in_a_form_that_javascript_keeps_too(seed):
    text = z.Game("tutorial", seed=seed).dumps()
    assert (z.Game.loads(text).seed == seed) is True
    json.loads(text, parse_int=lambda digits: abs(int(digits)) < 2**53 or pytest.fail(digits))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_spacing_and_encoding_are_no_edit(encoding):
    game = z.Game(EVERYTHING)
    text = json.dumps(json.loads(game.dumps()), indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert z.Game.loads(text.encode(encoding)).view() == game.view()


# A corrected rule looks like a log that no longer leads to the checkpoint.


@pytest.mark.parametrize("instead", [["move c2"], ["move a1"], ["noise", "hits 1"]])
def test_a_log_that_goes_astray_opens_from_the_checkpoint(game, instead):
    with pytest.warns(UserWarning, match="only the log") as caught:
        loaded = z.Game.loads(forged(game, lambda save: save["log"].__setitem__(1, instead)))
    assert caught[0].filename == __file__
    assert (loaded.view(), loaded.seed) == (game.view(), game.seed)
    assert ("activate ned",) in [event.actions for event in loaded.events() if event.kind == "logged"]
    assert everything_about(z.Game.loads(loaded.dumps())) == everything_about(loaded)
    assert loaded.apply_all(["done", "pass", "pass"]) == game.apply_all(["done", "pass", "pass"])


def test_answers_after_the_checkpoint_are_played_as_far_as_they_go(game):
    with pytest.warns(UserWarning, match="2 answers would no longer play"):
        loaded = z.Game.loads(
            forged(game, lambda save: save.update(log=[*save["log"], ["noise"], ["done"]], revision=9))
        )
    assert loaded.state.key() == game.state.key()
    assert [event.actions for event in loaded.events()[-3:-1]] == [("noise",), ("done",)]


def test_the_logged_deal_stands_unless_it_is_impossible():
    game = z.Game("downtown", seed=1)
    loaded = z.Game.loads(forged(game, lambda save: save.update(seed=2)))
    assert loaded.view() == game.view() != z.Game("downtown", seed=2).view()
    with pytest.warns(UserWarning, match="can no longer be dealt"):
        z.Game.loads(forged(game, lambda save: save.update(opening=["draw chainsaw"])))


# Refusals.


def test_a_save_cut_anywhere_is_refused(game):
    text = game.dumps().rstrip()
    for length in range(30, len(text), 37):
        assert "cut short" in cause(text[:length])


def test_an_edit_anywhere_is_refused(game):
    text = game.dumps()
    for place in range(0, len(text), 7):
        if text[place].isalnum():
            cause(text[:place] + ("1" if text[place] != "1" else "2") + text[place + 1 :])
    assert "edited" in cause(text.replace('"round":', '"round":1'))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("hello", "not a saved game"),
        ("[]", "not a saved game"),
        ('{"format": 1, "board": {}}', "not a saved game"),
        (b"\x80\x04\x95 a pickle", "not text"),
        (None, "expected the text"),
        (Path("save.json"), "expected the text"),
        ('{"kind": "zombicide save", "format": 4}', "format, 4, is newer"),
        ('{"kind": "zombicide save", "format": true}', "must be a number"),
        ('{"kind": "zombicide save", "format": 1}', "checksum"),
        ('{"kind": "zombicide save", "format": 1, "game": "\ud800", "seed": NaN}', "checksum"),
        ("[" * 200_000, "nested too deeply"),
        ('{"a":' * 50 + "1" + "}" * 50, "nested too deeply"),
        ("1" * 5000, "too large"),
    ],
    ids=range(14),
)
def test_what_is_no_save_is_refused(text, words):
    assert words in cause(text)


def test_each_game_refuses_the_others_save(game):
    assert "of 'eaten', not of 'zombicide'" in cause(eaten.Game().dumps())
    with pytest.raises(z.SaveError, match=r"zombicide\.saves\.load opens either"):
        eaten.Game.loads(game.dumps())
    with pytest.raises(z.SaveError, match="does not know: 'chess'"):
        saves.loads(forged(game, lambda save: save.update(game="chess")))


def test_the_limits_of_size(tmp_path):
    assert "64 MB" in cause(" " * (saves.MAX_BYTES + 1))
    assert "more values" in cause("[" + "[]," * 9_000_000)
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(saves.MAX_BYTES + 1)
    with pytest.raises(z.SaveError, match=r"huge: .*64 MB"):
        z.Game.load(tmp_path / "huge")


def position(save):
    return save["checkpoint"]["position"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda save: save.update(game="chess"), "'chess'"),
        (lambda save: save.update(extra=1), "unknown field"),
        (lambda save: save.update(seed=None), "does not fit the seed"),
        (lambda save: save.update(revision=0), "does not fit"),
        (lambda save: save.update(log=[]), "does not fit"),
        (lambda save: save.update(log=[["pass"]] * 1_000_001), "length <= 1000000"),
        (lambda save: save["log"].append([]), "length >= 1"),
        (lambda save: save["log"][0].append("fly"), "unknown action 'fly'"),
        (lambda save: save["setup"].update(mission="downtown"), "Expected `object`"),
        (lambda save: save["setup"]["mission"].update(include=["cards.toml"]), "only a mission loaded from a file"),
        (lambda save: save["setup"].update(players=9), "players must be"),
        (lambda save: position(save)["supply"].update(walker=99), "not those of the box"),
        (lambda save: position(save).update(noise_tokens={"moon": 1}), "unknown name 'moon'"),
        (lambda save: position(save)["team"]["amy"].update(wounds=1), "Wounded cards disagree"),
        (lambda save: position(save)["team"]["amy"].update(hands=["pan"] * 3), "too long"),
        (lambda save: position(save)["team"].update(zed={}), "unknown name 'zed'"),
        (lambda save: position(save)["team"]["amy"].update(xp=-1), "position is not valid"),
        (lambda save: position(save).update(places_left=["30"]), "places_left is out of range"),
    ],
)
def test_a_matching_checksum_excuses_nothing(game, change, words):
    assert words in cause(forged(game, change))


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("which", [7, "everything", "eaten"])
def test_any_forgery_is_refused_or_plays_soundly(which):
    rng = random.Random(0)
    games = [type(game).from_state(game.state) for game in play_out(new_game(which))]

    def scramble(save):
        spots = [*places(save["start"]), *([(save, key) for key in save] if rng.random() < 0.3 else [])]
        (data, key), (source, other) = rng.choice(spots), rng.choice(spots)
        data[key] = rng.choice([copy.deepcopy(source[other]), 0, 1, 2, 200, -1, 2**70, 0.5, None, "", "\ud800", [], {}])

    warnings.filterwarnings("ignore", "the save was made")
    opened = 0
    for _ in range(100):
        try:
            loaded = saves.loads(forged(rng.choice(games), scramble))
        except z.SaveError:
            continue
        opened += 1
        state = loaded.state
        state.rollout("random", 200)
        assert saves.loads(type(loaded).from_state(state).dumps()).view() == state.view()
    assert 0 < opened < 100


# Files.


@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_halfway_leaves_the_old_file_whole(game, tmp_path, monkeypatch, failing, failure):
    def fail(*arguments):
        raise failure

    game.save(path := tmp_path / "game.json")
    old = path.read_bytes()
    game.apply("done")
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(type(failure)):
        game.save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (old, [path])


def test_a_bad_path_is_named(game, tmp_path):
    for verb in game.save, z.Game.load, saves.load:
        for path, words in [
            (tmp_path / "nowhere" / "game.json", "game.json: .*(No such file|not found|cannot find)"),
            (tmp_path, "not a regular file"),
            (f"{tmp_path}/new/", "new/: "),
            ("a\0b", "no file can have"),
            ("", "no file can have"),
            (3, "expected the path"),
        ]:
            with pytest.raises(z.SaveError, match=words):
                verb(path)
    assert not list(tmp_path.iterdir())


@posix_only
def test_saving_keeps_a_link_and_the_mode(game, tmp_path):
    (real := tmp_path / "real.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    game.save(link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode), real.read_text()) == (True, 0o600, game.dumps())


@posix_only
def test_a_pipe_is_neither_read_nor_replaced(game, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    for verb in game.save, z.Game.load:
        with pytest.raises(z.SaveError, match="not a regular file"):
            verb(pipe)


def test_a_save_reads_in_the_games_own_words():
    table = Table(ROAD, ann=at("s1", "sawed_off"), zombies={"s2": "3W"}).play("shoot s2 sawed_off, hits 1")
    save = json.loads(table.game.dumps())
    assert save["log"] == [["shoot s2 sawed_off"], ["hits 1"]]
    assert position(save)["hordes"] == {"s2": {"walker": 2}}
    assert position(save)["team"]["ann"]["hands"] == ["sawed_off empty"]
