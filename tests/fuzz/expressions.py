"""The compiler of expressions. Whatever is accepted must be worked out in play."""

import random
import re
from functools import cache

from fuzz.mutation import NUMBERS, Choices, damaged_text
from support.games import lively_choice
from support.random_programs import SURVIVOR, Writer, furnished_mission

import zombicide as z
from zombicide.missions.vocabulary import FUNCTIONS, GROUPS, SUMS, WORDS

PIECES = [
    *WORDS, *SUMS, *FUNCTIONS, *map(repr, GROUPS), *map(str, NUMBERS), *"()[],.:+-*/%<>=!~'\"\\#", "//", "**", "==",
    "and", "or", "not", "in", "is", "if", "else", "for", "lambda", "None", "True", "'red'", "''", "f'{0}'", "\0", "é",
]  # fmt: skip


@cache
def sound_mission():
    missions = (furnished_mission(random.Random(seed)) for seed in range(100))
    return next(each | {"triggers": []} for each in missions if each["cars"] and each["objectives"])


def some_expression(rng, data):
    writer = Writer(rng, sound_mission())
    text, how = writer.number(SURVIVOR, dice=True), rng.randrange(8)
    if how == 0:
        return data.decode("utf-8", "surrogateescape")
    if how == 1:
        return damaged_text(rng, text)
    pieces = re.findall(r"'\w*'|\w+|[<>=!]=|//|\S", text)
    for _ in range(rng.randrange(3)):
        at = rng.randint(0, len(pieces))
        name = repr(rng.choice([name for names in writer.literals.values() for name in names]))
        pieces[at : at + rng.randrange(2)] = [rng.choice([name, rng.choice(PIECES)])] * rng.choice([0, 1, 1, 1, 40])
    return " ".join(pieces)


def attempt(data):
    rng = Choices(data)
    text = some_expression(rng, data)
    effect = {"kind": "set", "variable": "tally", "value": text}
    uses = [{"effects": [effect]}] * 3 + [{"if": text}, {"cost": text}, {"effects": [{"kind": "blast", "zone": text}]}]
    try:
        mission = z.Mission.from_dict(sound_mission() | {"actions": [{"name": "ask"} | rng.choice(uses)]})
    except z.MissionError as refusal:
        assert "actions[0]" in str(refusal)
        assert str(refusal).replace("\n", "").isprintable()
        return
    game = z.Game(mission, seed=1)
    for _ in range(6):
        if not game.is_over:
            refusal = game.why_not("use ask")
            assert str(refusal).isprintable()
            game.apply(lively_choice(game, random.Random(1)) if refusal else "use ask")
