"""Lets the heuristic play a short mission, and tells the game as a story."""

import textwrap

import zombicide as z
from zombicide import render
from zombicide.ai import HeuristicAgent

game = z.Game("convoy", seed=7)
print(render.text(game, width=80))

agent = HeuristicAgent(seed=7)
while not game.is_over:
    game.play(agent)

paragraphs = ["", "The team takes what it can."]
for event in game.events():
    match event:
        case z.events.RoundBegan() | z.events.GameEnded():
            paragraphs += ["", str(event)]
        case z.events.TurnBegan() | z.events.ZombiesPhaseBegan():
            paragraphs.append(f"  {event}")
        case z.events.NoiseMade() | z.events.ZombiesMoved():
            pass  # A screen would animate these, but a story reads better without them.
        case _ if not event.minor:
            paragraphs[-1] += f" {event}"

for paragraph in paragraphs:
    print(textwrap.fill(paragraph, 80, subsequent_indent="    "))
