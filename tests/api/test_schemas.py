"""Real data fits the generated schemas, and wrong data does not."""

import json
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft7Validator, Draft202012Validator
from support.games import mission_of, mixed, new_game, play_out, play_with_edits, scripted

import zombicide as z
from zombicide import schemas

SCHEMAS = {name: getattr(schemas, name)() for name in schemas.__all__} | {
    f"eaten {name}": getattr(schemas, name)("eaten") for name in ("view_schema", "event_schema", "action_schema")
}
each_schema = pytest.mark.parametrize("schema", SCHEMAS.values(), ids=SCHEMAS)
#: The keywords that draft 7 and draft 2020-12 read alike, by the type that Ajv's strict mode wants beside them.
KEYWORDS = {
    None: {"$defs", "$ref", "anyOf", "default", "description", "enum", "title", "type"},
    "array": {"items", "maxItems", "minItems"},
    "integer": {"maximum", "minimum"},
    "object": {"additionalProperties", "maxProperties", "minProperties", "properties", "required"},
    "string": {"maxLength", "minLength", "pattern"},
}


def parts(schema):
    """The schema, and every schema inside it."""
    yield schema
    named = [*schema.get("$defs", {}).values(), *schema.get("properties", {}).values()]
    for inner in (*named, *schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from parts(inner)


def validator(schema):
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def check(schema, records):
    """Validates a few records of each shape, since jsonschema is slow."""
    shapes = {}
    for record in records:
        data = record.to_dict()
        shapes.setdefault((type(record), *map(type, data.values()), *map(bool, data.values())), data)
    assert len(shapes) > 1
    checker = validator(schema)
    for data in shapes.values():
        checker.validate(data)
        assert not checker.is_valid(data | {next(iter(data)): [[1]]})


@pytest.fixture(scope="module")
def moments():
    games = [new_game(which, max_rounds=3) for which in (0, 1, 2, 3, 4, 5, "everything", *mixed(3))]
    ended = [[*play_out(game)][-1] for game in games]
    for which, track in zip(scripted(6), ["all", "all", "zombies"] * 2, strict=True):
        ended.append([*play_with_edits(new_game(which, max_rounds=3, track=track))][-1])
    return [past for game in ended for past, _ in game.replay()]


def test_views(moments):
    check(schemas.view_schema(), (game.view() for game in moments))


def test_events(moments):
    check(schemas.event_schema(), (event for game in moments if game.is_over for event in game.events()))


def test_actions(moments):
    check(schemas.action_schema(), (action for game in moments for action in game.legal_actions()))
    assert not validator(schemas.action_schema()).is_valid({"kind": "move"})


def test_the_card_game():
    moments = [past for past, _ in [*play_out(new_game("eaten", chance="manual"))][-1].replay()]
    check(schemas.view_schema("eaten"), (game.view(seat) for game in moments for seat in (None, 0)))
    check(schemas.event_schema("eaten"), (*moments[-1].events(), *moments[-1].events(player=0)))
    check(schemas.action_schema("eaten"), (action for game in moments for action in game.legal_actions()))


def test_previews_and_forecasts(moments):
    check(schemas.preview_schema(), (game.preview(action) for game in moments for action in game.legal_actions()))
    check(schemas.forecast_schema(), (game.forecast() for game in moments))


def test_missions():
    checker = validator(schemas.mission_schema())
    for which in 0, "everything", *scripted(6), *z.mission_names():
        checker.validate(mission_of(which).to_dict())


def test_the_shipped_files_fit_as_they_are_written():
    package = Path(z.__file__).parent
    checker = validator(schemas.mission_schema())
    for name in z.mission_names():
        checker.validate(tomli.loads((package / f"missions/data/{name}.toml").read_text("utf-8")))
    validator(schemas.cards_schema()).validate(tomli.loads((package / "_eaten/data/swag.toml").read_text("utf-8")))


@pytest.mark.parametrize(("cards", "fits"), [(["hide", "hide"], True), ({"hide": 2}, True), ([2], False), ("a", False)])
def test_cards_are_counted_or_listed(cards, fits):
    mission = {"board": {"grid": "a"}, "goals": [{"kind": "carry", "items": cards}]}
    assert validator(schemas.mission_schema()).is_valid(mission) == fits
    assert validator(schemas.cards_schema()).is_valid({"starting_deck": cards}) == fits


def test_an_unknown_game_is_refused():
    with pytest.raises(z.ZombicideError, match="'zombicide' or 'eaten', not 'chess'"):
        schemas.view_schema("chess")


@each_schema
def test_a_schema_uses_only_what_every_tool_reads_alike(schema):
    Draft7Validator.check_schema(schema)
    for part in parts(schema):
        assert isinstance(part.get("type", ""), str)
        assert set(part) <= KEYWORDS[None] | KEYWORDS.get(part.get("type"), set())
        if "$ref" in part:
            assert list(part) == ["$ref"]
            assert part["$ref"].removeprefix("#/$defs/") in schema["$defs"]
        if part.get("type") == "array":
            assert isinstance(part["items"], dict)


@pytest.mark.parametrize("name", [name for name in SCHEMAS if name.endswith(("action_schema", "event_schema"))])
def test_each_choice_of_a_union_requires_its_own_kind(name):
    schema = SCHEMAS[name]
    choices = [schema["$defs"][choice["$ref"].removeprefix("#/$defs/")] for choice in schema["anyOf"]]
    assert all("kind" in choice["required"] for choice in choices)
    kinds = [kind for choice in choices for kind in choice["properties"]["kind"]["enum"]]
    assert len(kinds) == len(set(kinds)) == len(choices)


@pytest.mark.parametrize("draft", [Draft7Validator, Draft202012Validator])
@pytest.mark.parametrize("between", [["a", "b"], [], ["a"], ["a", "b", "c"], ["a", 1], "ab"])
def test_a_door_is_between_two_zones_in_either_draft(draft, between):
    fits = between == ["a", "b"]
    assert draft(SCHEMAS["event_schema"]).is_valid({"kind": "door_opened", "between": between}) == fits
    assert (
        draft(SCHEMAS["mission_schema"]).is_valid({"board": {"grid": "a b"}, "doors": [{"between": between}]}) == fits
    )


@pytest.mark.parametrize("name", ["mission", "cards"])
def test_the_published_files_have_todays_keywords(name):
    published = json.loads((Path(__file__).parents[2] / "docs" / f"{name}.schema.json").read_text("utf-8"))
    assert [set(part) for part in parts(published)] == [set(part) for part in parts(SCHEMAS[f"{name}_schema"])]
