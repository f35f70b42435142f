"""The view before, with the events played onto it, is the view after. A screen needs nothing else."""

import random
from collections import Counter

import pytest
from support.games import MISSIONS, lively_choice, mission_of, new_game
from support.table import ROAD, Table, at, riding

import zombicide as z


def add(counts, key, change):
    counts[key] = counts.get(key, 0) + change
    assert counts[key] >= 0
    if not counts[key]:
        del counts[key]


class Screen:
    """Keeps a view's plain data up to date from the plain data of events."""

    def __init__(self, view, whole_zombie_deck):
        self.view, self.whole_zombie_deck = view, whole_zombie_deck

    def door(self, between):
        return next(door for door in self.view["doors"] if door["between"] == between)

    def from_supply(self, zone, zombie, count):
        self.view["zones"][zone]["zombies"][zombie] += count
        self.view["supply"][zombie] -= count
        assert self.view["zones"][zone]["zombies"][zombie] >= 0 <= self.view["supply"][zombie]
        if zombie == "abomination" and count < 0:
            self.view["abomination_hits"] = 0

    def end_turn(self):
        if self.view["active"]:
            self.view["survivors"][self.view["active"]].update(actions_left=0, free_actions={})
        self.view["active"] = None

    def show(self, event):
        self.show_flow(event, event["kind"], self.view["survivors"].get(event.get("survivor")))
        self.show_survivors(event, event["kind"], self.view["survivors"].get(event.get("survivor")))
        self.show_cards(event, event["kind"], self.view["decks"])
        self.show_board(event, event["kind"], self.view)

    def show_flow(self, event, kind, survivor):
        view = self.view
        if kind == "prompted":
            view["prompt"] = event["prompt"]
        elif kind == "game_ended":
            view.update(prompt=None, outcome=event["outcome"])
            self.end_turn()
        elif kind == "round_began":
            view.update(round=event["round"], first_player=event["first_player"], phase="players")
        elif kind == "zombies_phase_began":
            view["phase"] = "zombies"
            for each in view["survivors"].values():
                each["activated"] = False
        elif kind == "round_ended":
            view["phase"] = "end"
            for zone in view["zones"].values():
                zone["noise_tokens"] = 0
        elif kind == "turn_began":
            view["active"] = event["survivor"]
            survivor.update(activated=True, gifted_actions=0)
        elif kind == "turn_ended":
            self.end_turn()
        elif kind == "danger_changed":
            view["danger"] = event["danger"]
        elif kind == "goal_progressed":
            view["losses" if event["losing"] else "goals"][event["index"]] = event["progress"]

    def show_survivors(self, event, kind, survivor):
        gone = {"zone": None, "car": None, "seat": None, "gifted_actions": 0}
        if kind in ("actions_counted", "inventory_changed", "seat_changed"):
            survivor.update({key: value for key, value in event.items() if key not in ("kind", "survivor")})
        elif kind == "survivor_moved":
            assert survivor["zone"] == event["origin"]
            survivor["zone"] = event["zone"]
        elif kind == "xp_gained":
            survivor["xp"] += event["gain"]
        elif kind == "level_reached":
            skills = sorted(survivor["skills"] + [event["skill"]] * bool(event["skill"]))
            survivor.update(level=event["level"], skills=skills)
        elif kind in ("survivor_wounded", "survivor_healed"):
            survivor["wounds"] += 1 if kind == "survivor_wounded" else -1
        elif kind == "survivor_died":
            survivor.update(gone, status="dead", wounds=2)
        elif kind == "survivor_escaped":
            survivor.update(gone, status="escaped")
        elif kind == "survivor_joined":
            survivor.update(status="alive", zone=event["zone"], player=event["player"])
        elif kind == "action_gifted":
            self.view["survivors"][event["receiver"]]["gifted_actions"] += 1

    def show_cards(self, event, kind, decks):
        if kind == "card_drawn":
            if event["source"] in ("deck", "top"):
                add(decks["equipment"], event["item"], -1)
            if event["source"] in ("top", "pimpmobile"):
                decks[event["source"]].remove(event["item"])
        elif kind == "card_piled":
            add(decks["equipment" if event["pile"] == "deck" else "equipment_discards"], event["item"], 1)
        elif kind == "deck_rebuilt" and event["deck"] == "equipment":
            decks.update(equipment=decks["equipment_discards"], equipment_discards={})
        elif kind == "deck_rebuilt":
            decks["zombie"] = dict(self.whole_zombie_deck)
        elif kind == "zombie_card_drawn":
            add(decks["zombie"], str(event["number"]), -1)
        elif kind == "cargo_moved":
            add(self.view["cars"][event["car"]]["cargo"], event["item"], 1 if event["loaded"] else -1)

    def show_board(self, event, kind, view):
        if kind == "noise_made":
            view["zones"][event["zone"]]["noise_tokens"] = event["tokens"]
        elif kind == "loudness_changed":
            view["loud_zone"] = event["zone"]
        elif kind in ("door_opened", "door_closed"):
            self.door(event["between"]).update(open=kind == "door_opened", locked=event.get("locked", False))
        elif kind == "door_unlocked":
            self.door(event["between"])["locked"] = False
        elif kind == "car_moved":
            view["cars"][event["car"]]["zone"] = event["zone"]
            for rider in view["survivors"].values():
                rider["zone"] = event["zone"] if rider["car"] == event["car"] else rider["zone"]
        elif kind == "car_searched":
            view["cars"][event["car"]]["emptied"] = view["cars"][event["car"]]["kind"] == "pimpmobile"
        elif kind == "objective_taken":
            view["objectives"][event["index"]]["taken"] = True
        elif kind in ("spawn_started", "spawn_neutralized"):
            view["spawns"][event["index"]]["active"] = kind == "spawn_started"
        elif kind == "abomination_hit":
            view["abomination_hits"] = event["hits"]
        elif kind == "zombies_spawned":
            self.from_supply(event["zone"], event["zombie"], event["count"])
        elif kind in ("zombies_killed", "zombies_devoured", "zombies_left"):
            self.from_supply(event["zone"], event["zombie"], -event["count"])
        elif kind == "zombies_moved":
            self.from_supply(event["zone"], event["zombie"], event["added"])
            view["zones"][event["origin"]]["zombies"][event["zombie"]] -= event["count"] - event["added"]
            view["zones"][event["zone"]]["zombies"][event["zombie"]] += event["count"] - event["added"]


def follow(game, actions):
    """Plays the actions before a screen, which must keep up. Returns how often each kind of event came."""
    first = game.view().to_dict()
    screen, kinds = Screen(first, dict(first["decks"]["zombie"])), Counter()
    for action in actions:
        for event in game.apply(action):
            assert str(event)
            kinds[event.kind] += 1
            screen.show(event.to_dict())
        screen.view["revision"] += 1
        assert screen.view == game.view().to_dict(), action
    return kinds


def at_random(game, seed):
    rng = random.Random(seed)
    while not game.is_over:
        yield lively_choice(game, rng)


@pytest.mark.parametrize("which", [*MISSIONS, *range(16, 45)])
def test_the_events_lead_from_view_to_view(which):
    game = new_game(which)
    assert follow(game, at_random(game, 0))["game_ended"] == 1


def test_they_do_so_through_the_rarer_mechanisms():
    mission = mission_of("everything").replace(zombies=[{"zone": "s4", "walker": 1}], losses=None)
    kinds = Counter()
    for seed in range(15):
        game = z.Game(mission, seed=seed, max_rounds=8)
        kinds += follow(game, at_random(game, seed))
    assert {"survivor_joined", "door_unlocked", "spawn_started", "spawn_neutralized", "zombies_left"} <= set(kinds)


def test_they_do_so_for_cargo_and_a_wounded_abomination():
    table = Table(
        ROAD,
        ann=riding("van", "driver", "molotov fire_axe", "water", "extra_action extra_damage_melee"),
        cars=[{"name": "van", "kind": "police", "zone": "s1"}],
        zombies={"s1": "1A"},
        goals=[{"kind": "load_cars", "items": ["water", "rice"], "count": 2}],
        rules={"abomination_hits": 3},
    )
    moves = ["load van water", "unload van water", "melee fire_axe", "hits 1", "shoot s1 molotov"]
    assert {"cargo_moved", "abomination_hit", "exploded"} <= set(follow(table.game, moves))


def test_the_story_is_all_that_apply_returned():
    game = z.Game("downtown", seed=3, max_rounds=3)
    story = list(game.events())
    for action in at_random(game, 3):
        before = len(story)
        story += game.apply(action)
        assert game.events(before) == tuple(story[before:])
    assert game.events() == game.events(player=0) == tuple(story)


def test_a_roll_shows_its_faces():
    mission = Table(ROAD, ann=at("s1", "chainsaw"), zombies={"s1": "9W"}).game.mission
    (roll,) = [event for event in z.Game(mission, seed=1).apply("melee chainsaw") if event.kind == "dice_rolled"]
    assert len(roll.faces) == 5
    assert roll.hits == sum(face >= 5 for face in roll.faces)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (z.events.CardDrawn("amy", "fire_axe", "deck"), "Amy finds a fire axe."),
        (z.events.CardDrawn("amy", "uzi", "deck"), "Amy finds an uzi."),
        (z.events.CardDrawn("amy", "light_ammo", "deck"), "Amy finds light ammo."),
        (z.events.CarMoved("police", "a1", "a2"), "The police car moves to a2."),
        (z.events.CarMoved("taxi_2", "a1", "a2"), "Taxi 2 moves to a2."),
        (z.events.SeatChanged("amy", "the_beast", "driver"), "Amy takes the wheel of the beast."),
        (
            z.events.DiceRolled("amy", "shotgun", "a1", 2, 4, 1, (6, 3)),
            "Amy attacks a1 with the shotgun and rolls 6 and 3, needing 4+: 1 hit.",
        ),
        (
            z.events.DiceRolled("amy", "pan", "a1", 1, 6, 0, ()),
            "Amy attacks a1 with the pan and rolls 1 die, needing 6+: a miss.",
        ),
    ],
)
def test_an_event_reads_as_a_sentence(event, sentence):
    assert str(event) == sentence
