"""All that the games hand out can be said, in each language."""

import json
import pickle
import random
import re
from xml.etree import ElementTree

import pytest
from support.games import mixed, new_game, play_out, scripted
from support.table import ROAD, Table, at, do, trigger

import zombicide as z
from zombicide import eaten, render

ENGLISH, CHINESE = z.Words(), z.Words("zh")


def sayable(game, rng):
    """What there is to say at this prompt."""
    state, legal = game.state, game.legal_actions()
    yield from (game.prompt or game.outcome, *legal[:20])
    for id in rng.sample(range(state.num_actions), 8):
        yield from filter(None, [game.why_not(state.action(id))])
    if isinstance(game, z.Game) and not game.is_over and game.prompt.kind == "action":
        yield from (game.preview(rng.choice(legal)), game.forecast(), *game.attacks(game.prompt.survivor))
        yield from (*game.reach().values(), *game.view().goals, *game.view().losses)


@pytest.mark.parametrize("which", ["eaten", "everything", *z.mission_names(), *mixed(10), *scripted(10)])
def test_everything_can_be_said_in_each_language(which):
    game, rng = new_game(which, max_rounds=20 if which == "eaten" else 3), random.Random(0)
    things = [thing for _ in play_out(game) for thing in sayable(game, rng)]
    english, chinese = z.Words(game=game), z.Words("zh", game=game)
    for thing in [*things, *game.events(), *game.events(player=0)]:
        said, translated = english.say(thing), chinese.say(thing)
        assert said and not re.search(r"\{[a-z]|\bNone\b", said + translated), repr(thing)
        assert isinstance(thing, z.Action) or ENGLISH.say(thing) == str(thing)
        is_a_notation_or_a_story = isinstance(thing, z.events.Told) or getattr(thing, "kind", "") == "edited"
        assert is_a_notation_or_a_story or re.search("[\u4e00-\u9fff]", translated), translated
        if isinstance(thing, z.IllegalAction):
            assert json.loads(json.dumps(thing.to_dict())) == thing.to_dict()


@pytest.mark.parametrize("name", z.mission_names())
def test_no_english_is_left_in_a_shipped_mission(name):
    game, rng = new_game(name, max_rounds=3), random.Random(0)
    mission, words = game.mission, z.Words("zh", game=game)
    content = mission.content
    things = [thing for _ in play_out(game) for thing in sayable(game, rng) if not isinstance(thing, z.IllegalAction)]
    things += [event for event in game.events() if event.kind != "answered"]  # which quotes the notation
    things += [mission.name, *map(z.events.TurnBegan, content.survivors)]
    texts = [*map(words.say, things), *(words.title(car.name) for car in mission.cars)]
    texts += [
        say(each)
        for each in (*content.items, *content.skills, *content.zombies)
        for say in (words.title, words.explain)
    ]
    for subject in mission, game:
        texts += ElementTree.fromstring(render.svg(subject, language="zh")).itertext()
        texts += re.findall(r"\[.*?\]", render.text(subject, language="zh", width=80))  # the cars
    # What stays: zones, the box's survivors and their initials, and the commands that a tip says to type.
    box = [survivor.title() for survivor in z.content.packs.all_boxes().survivors]
    kept = {*re.findall("[A-Za-z]+", " ".join([*game.view().zones, *box, "MAC"]))}
    assert not set(re.findall("[A-Za-z]{3,}", re.sub("“[a-z0-9 ]+”|'[a-z0-9 ]+'", "", " ".join(texts)))) - kept


def test_cards_go_by_their_printed_names():
    assert str(z.events.CardDrawn("amy", "mas_shotgun", "deck")) == "Amy finds Ma's Shotgun."
    assert str(z.events.CardDrawn("amy", "aaahh", "deck")) == "Amy finds an Aaahh!! card."
    assert str(z.events.ZombiesKilled("amy", "a1", "fatty", 2)) == "Amy kills 2 Fatties in a1."
    assert CHINESE.say(z.events.CardDrawn("amy", "shotgun", "deck")) == "Amy找到了霰弹枪。"
    assert (str(z.actions.Melee("fire_axe")), ENGLISH.title("extra_die_melee")) == ("melee fire_axe", "+1 die: Melee")


def test_every_card_skill_and_zombie_is_explained():
    content = z.Mission.load("downtown").replace(packs=z.content.PACKS).content
    for name in [*content.items, *content.zombies, *z.content.SKILLS, *eaten.Cards.standard().swag, "zombie_8"]:
        assert ENGLISH.explain(name).endswith(".") and CHINESE.explain(name).endswith("。")
        assert ENGLISH.explain(ENGLISH.title(name)) == ENGLISH.explain(name) or name in eaten.Cards.standard().swag
        assert CHINESE.title(name) != ENGLISH.title(name) or name in ("ak47", "mac10", "mp5")
    with pytest.raises(z.ZombicideError, match="did you mean 'slippery'"):
        ENGLISH.explain("slipery")


def test_the_game_settles_whose_card_a_name_means():
    assert "dice" in ENGLISH.explain("shotgun")
    assert "fight" in z.Words(game=eaten.Game()).explain("shotgun")


def test_custom_content_gives_its_own_words():
    content = {
        "items": {"zapper": {"title": "Z-9 {Zapper}", "text": "It hums.", "melee": {"dice": 2}}},
        "zombies": {"hound": {"title": "Hell Hound", "actions": 3}},
    }
    game = Table(ROAD, ann=at("s1", "zapper"), content=content, zombies={"s1": "1*hound"}).game
    words = z.Words(game=z.saves.loads(game.dumps()))
    assert words.explain("zapper").startswith("It hums. Melee: 2 dice")
    assert words.explain("Hell Hound").startswith("It takes 3 actions")
    assert words.say(z.actions.Melee("zapper")) == "Attack with the Z-9 {Zapper}"


def test_seats_can_have_names():
    game = eaten.Game(2, seed=1)
    while game.prompt.kind != "mode":
        game.apply("done")
    assert z.Words(seats=["Ada {0}", "Bo"]).say(game.prompt) == "Does Ada {0} fight or flee?"
    assert z.Words(seats={1: "Bo"}).say(game.prompt) == "Does Player 0 fight or flee?"
    assert pickle.loads(pickle.dumps(z.Words("zh", ["Ada"], game=game))).say(game.prompt).startswith("Ada")
    for seats in "Ada", [1], {9: "Ada"}, ["A" * 1000]:
        with pytest.raises(z.ZombicideError):
            z.Words(seats=seats)


def test_a_refusal_carries_its_fields():
    refusal = Table(ROAD, ann=at("s1", "pistol"), zombies={"s4": "1W"}).game.why_not("shoot s4 pistol")
    fields = {"code": "out_of_range", "message": str(refusal), "zone": "s4", "range": 3, "weapon": "pistol"}
    assert refusal.to_dict() == pickle.loads(pickle.dumps(refusal)).to_dict() == fields
    assert z.IllegalAction(z.Refusal.MALFORMED, "Mine {}").to_dict() == {"code": "malformed", "message": "Mine {}"}


def test_goals_and_outcomes_carry_their_fields():
    endings = [trigger(do("round", number=n), do("lose", text=text)) for n, text in ((9, "Too late."), (2, "Fire."))]
    table = Table(ROAD, ann=at("s1"), goals=[do("kill", zombie="fatty", count=2)], triggers=endings)
    assert table.view["goals"][0]["goal"] == {"kind": "kill", "zombie": "fatty", "count": 2}
    outcome = table.play("pass").game.outcome
    assert (outcome.round, outcome.loss.text, outcome.text) == (2, "Fire.", "The survivors lose in round 2: Fire.")


@pytest.mark.parametrize("thing", [None, 3, z.events.TurnBegan, z.Game("tutorial").view()])
def test_what_has_no_words_is_refused(thing):
    with pytest.raises(z.ZombicideError, match="expected an event"):
        ENGLISH.say(thing)
