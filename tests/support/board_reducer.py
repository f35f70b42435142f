"""Plays the board game's events onto a view, as a client would: with plain data, and no access to the game."""

from collections import Counter

from support.games import make_move

from zombicide.content.limits import MAX_XP


def add(counts, key, change):
    counts[key] = counts.get(key, 0) + change
    assert counts[key] >= 0
    if not counts[key]:
        del counts[key]


class Screen:
    """Keeps a view's plain data up to date from the plain data of events."""

    def __init__(self, view, wounds_to_die):
        self.view, self.wounds_to_die = view, wounds_to_die
        self.whole_zombie_decks = {
            zone: dict(self.decks_of(zone, "zombie")["zombie"]) for zone in [None, *view["zones"]]
        }
        #: The hits on each Abomination, by zone. The first is the next to be hit, removed or moved.
        self.hurt = {name: [0] * zone["zombies"]["abomination"] for name, zone in view["zones"].items()}

    def door(self, between):
        return next(door for door in self.view["doors"] if door["between"] == between)

    def decks_of(self, zone, sort):
        """The part of the view that holds the deck of this sort from which a zone draws."""
        own = (each for each in self.view["decks"]["zone_decks"] if zone in each["zones"] and each[sort] is not None)
        return next(own, self.view["decks"])

    def from_supply(self, zone, zombie, count):
        self.view["zones"][zone]["zombies"][zombie] += count
        self.view["supply"][zombie] -= count
        assert self.view["zones"][zone]["zombies"][zombie] >= 0 <= self.view["supply"][zombie]
        if zombie == "abomination":
            self.hurt[zone] = self.hurt[zone][max(-count, 0) :] + [0] * count

    def end_turn(self):
        if self.view["active"]:
            self.view["survivors"][self.view["active"]].update(actions_left=0, free_actions={})
        self.view["active"] = None

    def show(self, event):
        self.show_flow(event, event["kind"], self.view["survivors"].get(event.get("survivor")))
        self.show_survivors(event, event["kind"], self.view["survivors"].get(event.get("survivor")))
        self.show_cards(event, event["kind"], self.view["decks"])
        self.show_board(event, event["kind"], self.view)
        self.show_zombies(event, event["kind"], self.view)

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
            survivor["xp"] = min(survivor["xp"] + event["gain"], MAX_XP)
        elif kind == "level_reached":
            skills = sorted(survivor["skills"] + [event["skill"]] * bool(event["skill"]))
            survivor.update(level=event["level"], skills=skills)
        elif kind == "level_lost":
            survivor["level"] = event["level"]
            if event["skill"]:
                survivor["skills"].remove(event["skill"])
        elif kind in ("survivor_wounded", "survivor_healed"):
            survivor["wounds"] += 1 if kind == "survivor_wounded" else -1
        elif kind == "survivor_died":
            survivor.update(gone, status="dead", wounds=self.wounds_to_die)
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
            if event["source"] == "discards":
                add(decks["equipment_discards"], event["item"], -1)
            if event["source"] == "zone_deck":
                zone = self.view["survivors"][event["survivor"]]["zone"]
                add(self.decks_of(zone, "equipment")["equipment"], event["item"], -1)
        elif kind in ("card_laid", "card_picked_up"):
            add(self.view["zones"][event["zone"]]["items"], event["item"], 1 if kind == "card_laid" else -1)
        elif kind == "card_piled":
            add(decks["equipment" if event["pile"] == "deck" else "equipment_discards"], event["item"], 1)
        elif kind == "deck_rebuilt" and event["deck"] == "equipment":
            whole = Counter(decks["equipment"]) + Counter(decks["equipment_discards"])
            decks.update(equipment=dict(whole), equipment_discards={}, top=[])
        elif kind == "deck_rebuilt":
            self.decks_of(event["zone"], "zombie")["zombie"] = dict(self.whole_zombie_decks[event["zone"]])
        elif kind == "zombie_card_drawn":
            if str(event["number"]) in (deck := self.decks_of(event["zone"], "zombie")["zombie"]):
                add(deck, str(event["number"]), -1)
        elif kind == "cargo_moved":
            add(self.view["cars"][event["car"]]["cargo"], event["item"], 1 if event["loaded"] else -1)

    def show_board(self, event, kind, view):
        if kind == "noise_made":
            view["zones"][event["zone"]]["noise_tokens"] = event["tokens"]
        elif kind == "noise_set":
            view["zones"][event["zone"]]["permanent_noise" if event["permanent"] else "noise_tokens"] = event["tokens"]
        elif kind == "car_noise_set":
            view["cars"][event["car"]]["noise"] = event["tokens"]
        elif kind == "car_escaped":
            view["cars"][event["car"]]["escaped"] = True
        elif kind == "loudness_changed":
            view["loud_zone"] = event["zone"]
        elif kind in ("door_opened", "door_closed"):
            self.door(event["between"]).update(open=kind == "door_opened", locked=event.get("locked", False))
        elif kind in ("door_locked", "door_unlocked"):
            self.door(event["between"])["locked"] = kind == "door_locked"
        elif kind == "car_moved":
            view["cars"][event["car"]]["zone"] = event["zone"]
            for rider in view["survivors"].values():
                rider["zone"] = event["zone"] if rider["car"] == event["car"] else rider["zone"]
        elif kind == "car_searched":
            view["cars"][event["car"]]["emptied"] = view["cars"][event["car"]]["kind"] == "pimpmobile"
        elif kind == "objective_taken":
            view["objectives"][event["index"]]["taken"] = True
        elif kind in ("spawn_started", "spawn_stopped", "spawn_neutralized"):
            view["spawns"][event["index"]]["active"] = kind == "spawn_started"

    def show_zombies(self, event, kind, view):
        if kind != "zombies_moved":  # Groups move at once, so those who arrive wait behind those who have yet to go.
            for hits in self.hurt.values():
                hits.sort(reverse=True)
        if kind == "abomination_hit":
            self.hurt[event["zone"]][0] = event["hits"]
        elif kind == "zombies_converted":
            self.from_supply(event["zone"], event["zombie"], -event["count"])
            self.from_supply(event["zone"], event["into"], event["count"])
        elif kind == "zombies_spawned":
            self.from_supply(event["zone"], event["zombie"], event["count"])
        elif kind in ("zombies_killed", "zombies_devoured", "zombies_left", "zombies_removed"):
            self.from_supply(event["zone"], event["zombie"], -event["count"])
        elif kind == "zombies_moved":
            self.from_supply(event["zone"], event["zombie"], event["added"])
            view["zones"][event["origin"]]["zombies"][event["zombie"]] -= event["count"] - event["added"]
            view["zones"][event["zone"]]["zombies"][event["zombie"]] += event["count"] - event["added"]
            for _ in range(event["count"] - event["added"] if event["zombie"] == "abomination" else 0):
                self.hurt[event["zone"]].append(self.hurt[event["origin"]].pop(0))
        view["abomination_hits"] = max((hits for zone in self.hurt.values() for hits in zone), default=0)


def follow(game, actions):
    """Plays actions and edits before a screen, which must keep up. Returns how often each kind of event came."""
    screen, kinds = Screen(game.view().to_dict(), game.rules.wounds_to_die), Counter()
    for action in actions:
        for event in (events := make_move(game, action)):
            assert str(event)
            kinds[event.kind] += 1
            screen.show(event.to_dict())
        screen.view["revision"] += bool(events)
        assert screen.view == game.view().to_dict(), action
    return kinds
