"""A table at which one of the missions of ``tests/published`` is played."""

from pathlib import Path

from support.table import Table, do, figures

import zombicide as z

PUBLISHED = Path(__file__).parents[1] / "published"
BLANK_CARD = 99


class MissionTable(Table):
    """One player has the survivors that are given as for :class:`Table`. Other keywords replace the mission's keys.

    The only zombie card is blank, so that rounds pass without a question. ``drawn_for`` says where it was drawn.
    """

    def __init__(self, code, **keys):
        keys_of_file = z.Mission.load(PUBLISHED / f"{code}.toml").to_dict()
        team = [{"name": name} | keys.pop(name) for name in list(keys) if name in self.NAMES]
        keys_of_file["decks"] = keys_of_file.get("decks", {}) | {"zombie": [BLANK_CARD]}
        keys_of_file.setdefault("content", {}).setdefault("zombie_cards", {})[str(BLANK_CARD)] = {}
        self.options_of_game = {"chance": "manual"}
        self.game = z.Game(z.Mission.from_dict(keys_of_file | {"survivors": team} | keys), chance="manual")

    def turn(self, name, actions):
        """Ends the turns, and the round, that come before this survivor's, and plays these actions in it."""
        while self.view["active"] != name:
            assert self.asks[0] in ("action", "activate", "escape"), self.asks
            self._play_any(f"activate {name}", "pass", "done")
        return self.play(actions) if actions else self

    def rounds(self, count=1):
        """Everyone passes until so many rounds have ended, or the game asks something else."""
        last = self.view["round"] + count
        while not self.result and self.view["round"] < last and self.asks[0] in ("action", "activate"):
            self._play_any("pass")
        return self

    def _play_any(self, *actions):
        self.game.apply(next(filter(self.allows, actions), self.game.legal_actions()[0]))

    def put(self, zone, group):
        return self.edit(do("place_zombies", zone=zone, escorts=False, **figures(group)))

    def clear(self, zone):
        return self.edit(do("remove_zombies", zone=zone, all=True))

    def place(self, name, zone):
        return self.edit(do("place_survivor", survivor=name, zone=zone))

    def kill(self, name):
        """Whatever cards the first wound could take, it takes the first."""
        self.edit(do("wound", survivor=name, count=2))
        while not self.result and self.asks[0] == "discard":
            self._play_any()
        return self

    def cards(self, name):
        return sorted([*self[name].hands, *self[name].reserve])

    @property
    def variables(self):
        return self.view["variables"]

    @property
    def spawning(self):
        return {spawn["zone"] for spawn in self.view["spawns"] if spawn["active"]}

    @property
    def drawn_for(self):
        return [event.zone for event in self.told("zombie_card_drawn")]
