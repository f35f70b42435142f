"""Shows the types of the API reference as a reader would write them, without validation rules or long unions."""

import re

from sphinx.domains.python import PythonDomain
from sphinx.util.typing import stringify_annotation

import zombicide
from zombicide.missions import effects, goals

META = re.compile(r", ~?msgspec\.Meta\([^()]*\)")
ANNOTATED = re.compile(r"~?[\w.]*\bAnnotated\[")
ARRAY = re.compile(r"~?numpy\.ndarray\[tuple\[[^\]]*\], ~?numpy\.dtype\[([^\[\]]*(?:\[[^\]]*\])?)\]\]")
ARRAY_LIKE = re.compile(r"~?[\w.]*\._?Buffer \|.*?_NestedSequence\[[^\[\]]*bytes[^\[\]]*\]")
PARAMETER = re.compile(r"~?[\w.]*\b(Prompt|View|Action|Event)T\b")

# The longer of two unions that begin alike comes first.
UNIONS = {
    "~zombicide.AnyEvent": zombicide.AnyEvent,
    "Effect": effects.EditEffect,
    "Goal | Loss": goals.Goal | goals.Loss,
    "Goal": goals.Goal,
    "Loss": goals.Loss,
}
SUBSTITUTES = {stringify_annotation(union, "smart"): name for name, union in UNIONS.items()} | {
    # Both games' classes are named Game, so the card game's keeps its module.
    "~zombicide._eaten.game.Game": "zombicide.eaten.Game",
    "Game | eaten.Game": "~zombicide.Game | zombicide.eaten.Game",
    # Sphinx cannot parse a signature with this default of a dataclass.
    "<factory>": "...",
}


def plain(text):
    for long, short in SUBSTITUTES.items():
        text = text.replace(long, short)
    text = PARAMETER.sub(r"\1", text)
    text = ARRAY.sub(r"NDArray[\1]", ARRAY_LIKE.sub("ArrayLike", META.sub("", text)))
    while found := ANNOTATED.search(text):
        end, depth = found.end(), 1
        while depth:
            depth += {"[": 1, "]": -1}.get(text[end], 0)
            end += 1
        text = text[: found.start()] + text[found.end() : end - 1] + text[end:]
    return text


def with_plain_types(directive):
    class Plain(directive):
        def run(self):
            self.arguments = [plain(signature) for signature in self.arguments]
            if "type" in self.options:
                self.options["type"] = plain(self.options["type"])
            return super().run()

    return Plain


def setup(app):
    for name in ["class", "function", "method", "attribute", "property", "data"]:
        app.add_directive_to_domain("py", name, with_plain_types(PythonDomain.directives[name]), override=True)
    return {"parallel_read_safe": True}
