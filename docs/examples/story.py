"""Tells the first three rounds of a game of Downtown as a story."""

import textwrap

import zombicide as z
from zombicide import render
from zombicide.ai import HeuristicAgent

game = z.Game("downtown", seed=7, max_rounds=3)
agent = HeuristicAgent(seed=7)

while not game.is_over:
    state = game.state
    game.apply(state.action(agent.choose(state)))

paragraphs = ["The team takes what it can."]
for event in game.events():
    match event:
        case z.events.RoundBegan():
            paragraphs += ["", str(event)]
        case z.events.TurnBegan() | z.events.ZombiesPhaseBegan():
            paragraphs.append(f"  {event}")
        case z.events.NoiseMade() | z.events.ZombiesMoved() | z.events.GameEnded():
            pass  # A screen would animate these, but a story reads better without them.
        case _ if not event.minor:
            paragraphs[-1] += f" {event}"

for paragraph in paragraphs:
    print(textwrap.fill(paragraph, 80, subsequent_indent="    "))
print()
print(render.text(game, width=80))
