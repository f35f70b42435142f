"""A directive that tabulates a pack from the library itself."""

from docutils import nodes
from environment_tables import GameTable
from sphinx.application import Sphinx

from zombicide import Words
from zombicide._text.english import joined
from zombicide.content import Item, SurvivorCard, ZombieType, pack

WORDS = Words()


def _zombie(name: str, zombie: ZombieType) -> str:
    substitute = f" Its substitute is ``{zombie.substitute}``." if zombie.substitute else ""
    return f"{WORDS.explain(name)} Its rank is {zombie.rank}.{substitute}"


def _item(name: str, item: Item) -> str:
    return WORDS.explain(name) + (" It lies in the pimpmobiles." if item.pimpmobile else "")


def _survivor(card: SurvivorCard) -> str:
    levels = {"blue": card.blue, "orange": card.orange, "red": card.red}
    return "; ".join(f"{level}: {joined((f'``{name}``' for name in skills), 'or')}" for level, skills in levels.items())


class PackTable(GameTable):
    """Takes a pack's name."""

    def run(self) -> list[nodes.Node]:
        box = pack(self.arguments[0])
        rows = [
            ("Name", "Sort", "Copies", "What it does"),
            *((f"``{name}``", "zombie", str(each.supply), _zombie(name, each)) for name, each in box.zombies.items()),
            *((f"``{name}``", "item", str(each.deck), _item(name, each)) for name, each in box.items.items()),
            *((f"``{name}``", "survivor", "", _survivor(each)) for name, each in box.survivors.items()),
        ]
        title = f"``{self.arguments[0]}``, with the zombie cards {min(box.zombie_cards)} to {max(box.zombie_cards)}"
        return self.table(title, "26 10 9 55", rows)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("pack-table", PackTable)
    return {"parallel_read_safe": True}
