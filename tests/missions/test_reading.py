"""Files as people type them, included content, and what a loaded mission offers."""

import copy
import json
import os
import pickle
import unicodedata
import weakref
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zombicide import eaten
from zombicide._util.names import fold, nearest, printable
from zombicide.content import Rules
from zombicide.errors import MissionError
from zombicide.missions import Mission, mission_names
from zombicide.schemas import mission_schema

EVERYTHING = Path(__file__).with_name("everything.toml")
TEXT = EVERYTHING.read_text("utf-8")
CLEAN = Mission.loads(TEXT)
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_editor_can_save_it(tmp_path, encoding, newline):
    for name, text in [("m.toml", TEXT), ("m.json", json.dumps(CLEAN.to_dict(), indent=2, ensure_ascii=False))]:
        (tmp_path / name).write_bytes(text.replace("\n", newline).encode(encoding))
        assert Mission.load(tmp_path / name) == CLEAN


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("s1  s2", "\n\n\ts1\t\u3000s2"),
        ('"fire_axe"', '"Fire Axe"'),
        ('"mas_shotgun"', '"Ma\u2019s Shotgun"'),
        ('"sawed_off"', '"Sawed-Off"'),
        ('"aaahh"', '"Aaahh!!"'),
        ('"mary_jane"', '"Mary Jane"'),
        ("starts_with_nail_gun", "Starts With Nail Gun"),
        ("walker =", "Walkers ="),
        ('"fatty"', '"fatties"'),
        ("color =", "colour ="),
        ("locked_by", "Locked-By"),
        ('kind = "escape"', 'KIND = "Escape"'),
        ('"s1"', '" S1 "'),
        ('"s2"', '"\uff53\uff12"'),
        ("é", unicodedata.normalize("NFD", "é")),
        ("xp = 7", "xp\u00a0= 7.0"),
        ("[board]", "[Board]"),
        ("{ water = 2, rice = 1 }", '["water", "rice", "water"]'),
        ("format = 1", '"$schema" = "mission.schema.json"'),
    ],
)
def test_other_spellings_give_the_same_mission(clean, typed):
    assert clean in TEXT
    assert Mission.loads(TEXT.replace(clean, typed)) == CLEAN


def test_what_a_file_leaves_out_is_filled_in():
    assert [(each.name, each.zone, each.seat) for each in CLEAN.survivors] == [
        ("amy", "s1", None),
        ("mary_jane", "s2", "passenger"),
        ("小明", "商店", None),
    ]
    assert CLEAN.rules == Rules.rulebook(abomination_hits=2)
    assert CLEAN.manholes[0].tile == tuple(CLEAN.board.zones) == ("s1", "s2", "s3", "s4", "商店", "Café")
    assert CLEAN.supply == {"walker": 20, "runner": 16, "fatty": 8, "abomination": 1}
    assert (sum(CLEAN.equipment_deck.values()), CLEAN.equipment_deck["nail_gun"]) == (54, 2)
    assert CLEAN.zombie_deck == tuple(range(1, 44))
    assert list(CLEAN.content.survivors)[-2:] == ["wanda", "mary_jane"]
    assert CLEAN.warnings == ()


def test_goals_losses_and_effects_read_well():
    assert list(map(str, CLEAN.goals)) == [
        "take 1 blue objective",
        "reach the yellow danger level",
        "bring 1 or 2 survivors (by the number of players) to 商店 or Café, with no zombie there",
        "have 2 cards of Water or Rice loaded in cars in s4",
        "neutralize every spawn zone",
        "kill 2 Fatties",
        "survive 3 rounds",
        "open every door",
        "carry Fire Axe",
        "escape with 1 survivor, carrying Rice and Water x2",
    ]
    assert [loss.kind for loss in CLEAN.losses] == ["deaths", "round_limit", "zombies_leave", "overrun", "reach_danger"]
    assert str(CLEAN.losses[2]) == "4 zombies leave the board"
    assert str(CLEAN.objectives[1].effects[1]) == "places 2 walkers in s3"


@pytest.mark.parametrize("source", [EVERYTHING, *mission_names()], ids=lambda source: Path(source).stem)
def test_round_trips_and_the_schema(source):
    mission = Mission.load(source)
    data = mission.to_dict()
    assert json.loads(json.dumps(data)) == data
    jsonschema.validate(data, mission_schema())
    again = [Mission.from_dict(data), mission.replace(), copy.deepcopy(mission), pickle.loads(pickle.dumps(mission))]
    assert {mission, *again} == {mission}
    for name in ("board", "content", "survivors", "manholes", "goals", "equipment_deck"):
        assert getattr(again[0], name) == getattr(mission, name)
    assert mission.warnings == ()


def test_the_schema_refuses_mistakes():
    validator = jsonschema.Draft202012Validator(mission_schema())
    validator.check_schema(mission_schema())
    for mistake in [{"spawn": []}, {"goals": [{"kind": "win"}]}, {"supply": {"walker": 251}}, {"rules": {"x": 1}}]:
        assert not validator.is_valid(CLEAN.to_dict() | mistake)


def test_the_published_schema_has_todays_keys():
    def keys(schema):
        return {name: set(table["properties"]) for name, table in (schema["$defs"] | {"": schema}).items()}

    published = Path(__file__).parents[2] / "docs" / "mission.schema.json"
    assert keys(json.loads(published.read_text("utf-8"))) == keys(mission_schema())


def test_a_mission_is_immutable():
    with pytest.raises(AttributeError):
        CLEAN.name = "Other"
    CLEAN.to_dict()["board"]["rooms"].clear()
    assert Mission.from_dict(CLEAN.to_dict()).board == CLEAN.board
    assert weakref.ref(CLEAN)() is CLEAN


def test_variants():
    assert CLEAN.replace(start="s4").survivors[0].zone == "s4"
    assert CLEAN.replace(rules=Rules()).rules == CLEAN.replace(rules=None).rules == Rules()
    assert CLEAN.replace(goals=CLEAN.goals, doors=CLEAN.doors, supply=CLEAN.supply) == CLEAN != CLEAN.replace(name="x")
    assert CLEAN.replace(supply={"walker": np.int64(20)}) == CLEAN
    with pytest.raises(MissionError, match="did you mean 'spawns'"):
        CLEAN.replace(spawn=None)


def test_markup_is_ordinary_text():
    mission = CLEAN.replace(name="<script>", survivors=[{"name": "<script>"}, {"name": "b"}])
    assert mission.name == mission.survivors[0].name == "<script>"


def test_loading_by_name():
    assert Mission.load("DownTown") == Mission.load("downtown")
    with pytest.raises(MissionError, match="did you mean 'downtown'"):
        Mission.load("dowtown")
    for name in ("eaten", "Eaten by Zombies!"):
        with pytest.raises(MissionError, match=r"another game.*zombicide\.eaten\.Game"):
            Mission.load(name)


def including(folder, cards, include='"cards.toml"', more=""):
    (folder / "cards.toml").write_text(cards, "utf-16")
    (folder / "m.toml").write_text(f'start = "a"\ninclude = [{include}]\nboard.grid = "a"\n{more}')
    return folder / "m.toml"


@pytest.mark.parametrize("prefix", ["", "content."])
def test_included_content_travels_with_the_mission(tmp_path, prefix):
    mission = Mission.load(including(tmp_path, f"[{prefix}items.Pistol]\ndeck = 9\nranged = {{ dice = 2 }}"))
    assert (mission.equipment_deck["pistol"], mission.content.items["pistol"].ranged.dice) == (9, 2)
    assert Mission.from_dict(mission.to_dict()).content == mission.content


@pytest.mark.parametrize(
    ("cards", "keys", "message"),
    [
        ("[items.axe]\ndeck = -1", {}, "cards.toml: items.axe.deck: -1 is too small"),
        ("[items.axe]\nrerolls = ['pistl']", {}, "cards.toml: items.axe: unknown item 'pistl'"),
        ("[items", {}, "cards.toml: not valid TOML"),
        ("include = ['cards.toml']", {}, "cards.toml: unknown key 'include'"),
        ("[items.axe]", {"more": "[content.items.Axe]"}, "already defined in cards.toml"),
        ("[items.axe]", {"include": '"cards.toml", "cards.toml"'}, "included twice"),
        ("# nothing yet", {}, r"include\[0\]: cards.toml is empty"),
        ("", {"include": '"gone.toml"'}, r"include\[0\]: gone.toml: cannot be read"),
        ("", {"include": '"."'}, "not a regular file"),
        ("", {"include": '"/cards.toml"'}, "relative to the mission"),
        ("#" * 600_000, {}, "limit is 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_include(tmp_path, cards, keys, message):
    with pytest.raises(MissionError, match=message):
        Mission.load(including(tmp_path, cards, **keys))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    with pytest.raises(MissionError, match="not a regular file"):
        Mission.load(tmp_path / "pipe.toml")


def test_an_old_code_page_is_not_guessed(tmp_path):
    (tmp_path / "m.toml").write_bytes('start = "a"\nname = "Café"'.encode("cp1252"))
    with pytest.raises(MissionError, match=r"m\.toml: line 2 .* save the file as UTF-8"):
        Mission.load(tmp_path / "m.toml")


def test_names():
    assert nearest("Fire Ax", ["pan", "fire_axe"]) == "fire_axe"
    assert nearest("zzz", ["pan", "fire_axe"]) is None
    assert printable("a\x1b[0m\n" + "b" * 99) == "a\\x1b[0m\\n" + "b" * 54 + "..."


@SEEDED
@given(st.text())
def test_a_folded_name_is_one_word_and_stays_folded(text):
    assert fold(fold(text)) == fold(text)
    assert len(fold(text).split()) <= 1


def places(data):
    for key, value in list(data.items() if isinstance(data, dict) else enumerate(data)):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


WORDS = st.sampled_from(sorted({held[key] for held, key in places(CLEAN.to_dict()) if isinstance(held[key], str)}))
JUNK = st.recursive(
    WORDS | st.integers(-1, 300) | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3) | st.integers(), inner, max_size=2),
    max_leaves=4,
)


def loads_or_refuses(load, source):
    try:
        mission = load(source)
    except MissionError as error:
        assert all(problem.isprintable() for problem in error.problems)
    else:
        assert Mission.from_dict(mission.to_dict()) == mission
        assert all(warning.isprintable() for warning in mission.warnings)


@SEEDED
@given(st.lists(st.tuples(st.integers(0, 10**6), st.booleans(), JUNK), min_size=1, max_size=3))
def test_damaged_data_raises_only_mission_error(changes):
    data = CLEAN.to_dict()
    for number, remove, junk in changes:
        everywhere = list(places(data))
        held, key = everywhere[number % len(everywhere)]
        if remove:
            del held[key]
        else:
            held[key] = copy.deepcopy(junk)
    loads_or_refuses(Mission.from_dict, data)


@SEEDED
@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.binary(max_size=4))
def test_damaged_text_raises_only_mission_error(start, length, junk):
    raw = TEXT.encode()
    loads_or_refuses(Mission.loads, raw[:start] + junk + raw[start + length :])


def test_toml_1_1_is_read_in_missions_included_files_and_card_files(tmp_path):
    (tmp_path / "more.toml").write_text('items.zapper = {\n  title = "Caf\\xe9", # a comment\n  deck = 2,\n}')
    (tmp_path / "m.toml").write_text('start = "a"\ninclude = ["more.toml"]\nboard = {\n  grid = "a b",\n}')
    zapper = Mission.load(tmp_path / "m.toml").content.items["zapper"]
    assert (zapper.title, zapper.deck) == ("Café", 2)
    cards = "keep_standard = true\nswag.rock = {\n  cost = 2,\n  fight = 1,\n}"
    assert eaten.Cards.loads(cards).swag["rock"].cost == 2
