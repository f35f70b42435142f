"""Directives that tabulate the vocabulary and the limits of the mission language from the library itself."""

from docutils import nodes
from environment_tables import GameTable
from sphinx.application import Sphinx

from zombicide._text.english import joined
from zombicide.content import limits
from zombicide.missions import expressions, script_checks, vocabulary
from zombicide.missions.vocabulary import Parameter, Word

WORDS = {
    "The moment": vocabulary.MOMENT,
    "The game": vocabulary.GAME,
    "Zones": vocabulary.ZONES,
    "Two zones. Given one, they begin ``here``": vocabulary.WAYS,
    "Survivors": vocabulary.SURVIVORS,
    "Cars": vocabulary.CARS,
}
LIMITS = {
    "A number, on either side of 0": limits.MAX_VALUE,
    "Expressions in a mission": script_checks.MAX_EXPRESSIONS,
    "Numbers, names, words and operators in all of them": script_checks.MAX_TERMS,
    "Levels of nesting in an expression": expressions.MAX_DEPTH,
    "Steps of an expression, with each sum at its longest": expressions.MAX_STEPS,
    "Combinations of names given to one word": expressions.MAX_NAMES,
    "Dice in one effect": limits.MAX_ROLLS,
    "Sides of a die": limits.MAX_SIDES,
    "Variables": limits.MAX_VARIABLES,
    "Actions of the mission": limits.MAX_OWN_ACTIONS,
    "Restrictions": limits.MAX_RESTRICTIONS,
    "Triggers": limits.MAX_TRIGGERS,
    "Piles": limits.MAX_PILES,
    "Cards in a pile": limits.MAX_COPIES,
    "Options of a ``choose``": limits.MAX_OPTIONS,
    "Effects in a mission": script_checks.MAX_ALL_EFFECTS,
    "Effects in one list": limits.MAX_EFFECTS,
    "Levels of effects within effects": limits.MAX_NESTING,
    "Effects of one objective, trigger or action, with each loop at its longest": script_checks.MAX_RUNS,
    "``times``, a ``cost``, the cards of one draw, and the uses of an action in a turn": limits.MAX_TIMES,
    "Cards of one survivor that fill no slot": limits.MAX_SLOTLESS,
}


def _parameter(parameter: Parameter) -> str:
    return f"{parameter.sort}={parameter.default}" if parameter.default else parameter.sort


def _row(name: str, word: Word) -> tuple[str, str, str]:
    brackets = f"({', '.join(map(_parameter, word.parameters))})" if word.parameters else ""
    return f"``{name}{brackets}``", word.sort, f"{word.meaning}."


def _quoted(names: tuple[str, ...]) -> str:
    return joined((f"``{name}``" for name in names), "and")


class VocabularyTables(GameTable):
    required_arguments = 0

    def run(self) -> list[nodes.Node]:
        found = []
        for title, words in WORDS.items():
            rows = [_row(name, word) for name, word in words.items()]
            found += self.table(title, "38 10 52", [("Word", "Gives", "Meaning"), *rows])
        sums = [(f"``{name}(...)``", over, _quoted(known)) for name, (over, known) in vocabulary.SUMS.items()]
        functions = [(f"``{name}(...)``", f"{meaning}.") for name, meaning in vocabulary.FUNCTIONS.items()]
        groups = [(f"``'{name}'``", meaning) for name, meaning in vocabulary.GROUPS.items()]
        return [
            *found,
            *self.table("Sums", "20 45 35", [("Word", "Adds up over", "Sets"), *sums]),
            *self.table("Functions", "20 80", [("Word", "Meaning"), *functions]),
            *self.table("Groups of items", "20 80", [("Name", "Stands for"), *groups]),
            *self.parse_text_to_nodes(
                f"A variable cannot be named {_quoted(vocabulary.RESERVED).replace(' and ', ' or ')}. "
                "It hides any other word of its name."
            ),
        ]


class LanguageLimits(GameTable):
    required_arguments = 0

    def run(self) -> list[nodes.Node]:
        return self.table("", "80 20", [("What", "At most"), *((what, f"{n:,}") for what, n in LIMITS.items())])


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("vocabulary-tables", VocabularyTables)
    app.add_directive("language-limits", LanguageLimits)
    return {"parallel_read_safe": True}
