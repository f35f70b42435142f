"""Plays the card game's events onto a view, as a client would: with plain data, and no access to the game."""

from collections import Counter


def level_of(card):
    return int(card.removeprefix("zombie_"))


def bump(counts, card, by):
    counts[card] = counts.get(card, 0) + by
    if not counts[card]:
        del counts[card]


class Client:
    """One seat's picture of the table. A spectator's seat is None."""

    def __init__(self, game, seat):
        self.view, self.seat, self.cards = game.view(seat).to_dict(), seat, game.cards
        self.players = self.view["players"]
        self.box = Counter({level: each.copies + game.players - 2 for level, each in game.cards.zombies.items()})

    def follow(self, events):
        for event in events:
            fields = event.to_dict()
            getattr(self, fields.pop("kind"))(**fields)
        view = self.view
        view["attrition"] = sum(self.cards.zombies[level].attrition for level in view["horde"])
        view["zombie_discards"] = len(view["discarded_levels"])
        for cards in view["played"], view["discarded_levels"], *(player["known"] for player in self.players):
            cards.sort()
        for seat, player in enumerate(self.players):
            player["cards_owned"] = sum(player["owned"].values())
            if seat == self.seat:
                player["hand"] = list(player["known"])

    def answered(self, player, action, automatic, seen_by):
        if (action, automatic, self.view["prompt"]["kind"]) == ("done", False, "discard"):
            self.players[player]["hidden_zombies"] = self.players[player]["hand_size"] - len(
                self.players[player]["known"]
            )

    def prompted(self, prompt):
        self.view["prompt"] = prompt

    def game_ended(self, outcome):
        self.view |= {"outcome": outcome, "prompt": None, "active": None, "mode": None}

    def turn_began(self, player, round):
        self.view |= {"active": player, "round": round, "mode": None}

    def mode_chosen(self, player, mode):
        self.view["mode"] = mode

    def hand_shown(self, player, cards):
        self.players[player] |= {"known": cards, "hidden_zombies": 0}

    def horde_reversed(self):
        self.view["horde"].reverse()

    def horde_faced(self, **verdict):
        pass

    def discards_due(self, player, due):
        self.players[player]["must_discard"] = due

    def player_eaten(self, player):
        self.players[player]["status"] = "zombie"

    def card_stolen(self, player, victim, card):
        for seat, by in (victim, -1), (player, 1):
            bump(self.players[seat]["discards"], card, by)
            bump(self.players[seat]["owned"], card, by)

    def deck_rebuilt(self, player):
        if player is not None:
            owner = self.players[player]
            owner |= {"deck_size": sum(owner["discards"].values()), "discards": {}}
            return
        suspects = [
            each for each in self.players if each["status"] == "zombie" and len(each["known"]) < each["hand_size"]
        ]
        if len(suspects) == 1:
            placed = self.view["horde"] + self.view["discarded_levels"]
            for each in self.players:
                cards = each["known"] if each["status"] == "zombie" else Counter(each["owned"]).elements()
                placed += each["threats"] + [level_of(card) for card in cards if card.startswith("zombie_")]
            suspects[0]["known"] += [f"zombie_{level}" for level in (self.box - Counter(placed)).elements()]
        self.view |= {"zombie_deck": len(self.view["discarded_levels"]), "discarded_levels": []}

    def cards_moved(self, player, card, count, origin, destination, index, seen_by):
        owner = None if player is None else self.players[player]
        for _ in range(count):
            self.take(owner, card, origin, index)
            self.put(owner, card, destination)
            gained, lost = (place in ("hand", "deck", "discards", "played") for place in (destination, origin))
            if gained != lost and (owner["status"] == "survivor" or card in owner["owned"]):
                bump(owner["owned"], card, gained - lost)
        if destination == "zombie_deck" and player != self.seat:
            owner["known"] = []
        if origin == "deck" and not owner["deck_size"]:
            hand = Counter(owner["owned"]) - Counter(owner["discards"]) - Counter(self.view["played"])
            self.hand_shown(player, list(hand.elements()))

    def take(self, owner, card, origin, index):
        match origin:
            case "supply":
                bump(self.view["supply"], card, -1)
            case "discards":
                bump(owner["discards"], card, -1)
            case "deck":
                owner["deck_size"] -= 1
            case "hand":
                owner["hand_size"] -= 1
                if card in owner["known"]:
                    owner["known"].remove(card)
                elif owner["hidden_zombies"] and card.startswith("zombie_"):
                    owner["hidden_zombies"] -= 1
            case "played":
                self.view["played"].remove(card)
            case "horde":
                assert self.view["horde"].pop(index) == level_of(card)
            case "threats":
                assert owner["threats"].pop(0) == level_of(card)
            case "zombie_deck":
                self.view["zombie_deck"] -= 1
                del self.view["returned"][:1]

    def put(self, owner, card, destination):
        match destination:
            case "supply":
                bump(self.view["supply"], card, 1)
            case "discards":
                bump(owner["discards"], card, 1)
            case "hand":
                owner["hand_size"] += 1
                owner["known"] += [card] if card else []
            case "played":
                self.view["played"].append(card)
            case "horde":
                self.view["horde"].append(level_of(card))
            case "threats":
                owner["threats"].append(level_of(card))
            case "zombie_deck":
                self.view["zombie_deck"] += 1
                self.view["returned"].insert(0, card and level_of(card))
            case "zombie_discards":
                self.view["discarded_levels"].append(level_of(card))
