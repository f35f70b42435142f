"""Real data fits the generated schemas, and wrong data does not."""

import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from support.games import mission_of, new_game, play_out

import zombicide as z
from zombicide import schemas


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
    games = [new_game(which, max_rounds=3) for which in (0, 1, 2, 3, 4, 5, "everything")]
    return [past for game in games for past, _ in [*play_out(game)][-1].replay()]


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
    for which in 0, "everything", *z.mission_names():
        checker.validate(mission_of(which).to_dict())


def test_the_shipped_files_fit_as_they_are_written():
    package = Path(z.__file__).parent
    checker = validator(schemas.mission_schema())
    for name in z.mission_names():
        checker.validate(tomllib.loads((package / f"missions/data/{name}.toml").read_text("utf-8")))
    validator(schemas.cards_schema()).validate(tomllib.loads((package / "content/data/swag.toml").read_text("utf-8")))


@pytest.mark.parametrize(("cards", "fits"), [(["hide", "hide"], True), ({"hide": 2}, True), ([2], False), ("a", False)])
def test_cards_are_counted_or_listed(cards, fits):
    mission = {"board": {"grid": "a"}, "goals": [{"kind": "carry", "items": cards}]}
    assert validator(schemas.mission_schema()).is_valid(mission) == fits
    assert validator(schemas.cards_schema()).is_valid({"starting_deck": cards}) == fits


def test_an_unknown_game_is_refused():
    with pytest.raises(z.ZombicideError, match="'zombicide' or 'eaten', not 'chess'"):
        schemas.view_schema("chess")
