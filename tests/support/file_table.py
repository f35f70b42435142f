"""A table for a mission of ``tests/published`` at which the test names every zombie card."""

import tomllib
from pathlib import Path

from support.table import Table, at, figures

import zombicide as z

FOLDER = Path(__file__).parents[1] / "published"
BLANK = 99  # a zombie card that does nothing at any level


def busy(zone, hands="", reserve="", skills="", **entry):
    """A survivor with 23 actions a turn, so that a test need not play the zombies between its steps."""
    return at(zone, hands, reserve, skills + " extra_action" * 20, **entry)


class FileTable(Table):
    """Survivors are seated as at any table. ``zombies`` join the mission's own, and any other key replaces its own."""

    def __init__(self, name, *, zombies=(), options=(), **keys):
        data = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
        if team := [{"name": who} | keys.pop(who) for who in list(keys) if who in self.NAMES]:
            data["survivors"] = [{"player": seat} | entry for seat, entry in enumerate(team)]
        extra = [{"zone": zone} | figures(group) for zone, group in dict(zombies).items()]
        data["zombies"] = data.get("zombies", []) + extra
        if "decks" not in data:
            data.setdefault("content", {})["zombie_cards"] = {str(BLANK): {}}
            data["decks"] = {"zombie": [*range(1, 43), *[BLANK] * 60]}
        self.options_of_game = {"chance": "manual", **dict(options)}
        self.game = z.Game(z.Mission.from_dict(data | keys), **self.options_of_game)

    def blanks(self):
        """Answer with blank zombie cards while any are asked for, and return the zones that drew them."""
        known = len(self.told("zombie_card_drawn"))
        while not self.result and f"card {BLANK}" in self.options():
            self.play(f"card {BLANK}")
        return [event.zone for event in self.told("zombie_card_drawn")[known:]]

    def end_round(self):
        """Everyone passes. Returns the zones that then draw a card."""
        known = len(self.told("zombies_phase_began"))
        while len(self.told("zombies_phase_began")) == known:
            self.play("pass" if self.allows("pass") else "done")
        return self.blanks()

    def cards(self, who):
        return sorted(filter(None, [*self[who].hands, *self[who].reserve, *getattr(self[who], "slotless", ())]))

    def is_open(self, *zones):
        return any(door["open"] for door in self.view["doors"] if set(door["between"]) == set(zones))

    @property
    def variables(self):
        return self.view["variables"]
