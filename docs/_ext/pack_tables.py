"""A directive that tabulates a pack from the library itself."""

from docutils import nodes
from environment_tables import GameTable
from sphinx.application import Sphinx

from zombicide._support.english import joined
from zombicide.cli.team import describe, describe_zombie
from zombicide.content import Item, SurvivorCard, pack


def _item(item: Item) -> str:
    source = item.made_of and f"made of {joined((f'``{name}``' for name in item.made_of), 'and')}"
    return "; ".join(filter(None, [describe(item), source, item.pimpmobile and "lies in the pimpmobiles"])) or "a part"


def _survivor(card: SurvivorCard) -> str:
    levels = {"blue": card.blue, "orange": card.orange, "red": card.red}
    return "; ".join(f"{level}: {joined((f'``{name}``' for name in skills), 'or')}" for level, skills in levels.items())


class PackTable(GameTable):
    """Takes a pack's name."""

    def run(self) -> list[nodes.Node]:
        box = pack(self.arguments[0])
        rows = [
            ("Name", "Sort", "Copies", "Figures"),
            *((f"``{name}``", "zombie", str(each.supply), describe_zombie(each)) for name, each in box.zombies.items()),
            *((f"``{name}``", "item", str(each.deck), _item(each)) for name, each in box.items.items()),
            *((f"``{name}``", "survivor", "", _survivor(each)) for name, each in box.survivors.items()),
        ]
        title = f"``{self.arguments[0]}``, with the zombie cards {min(box.zombie_cards)} to {max(box.zombie_cards)}"
        return self.table(title, "26 10 9 55", rows)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("pack-table", PackTable)
    return {"parallel_read_safe": True}
