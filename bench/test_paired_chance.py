"""How alike two games of one seed end, when the heuristic plays both but one early decision is changed."""

from random import Random
from statistics import correlation

import pytest

import zombicide as z
from zcore.batch.series import Need, Policy, Series
from zombicide.ai.simulation.playing import PROGRESS, WINNERS

CHANGED = 10  # which decision, among those with a choice


def outcomes(state, seeds, paired, changed=None):
    """The games' rows. The changed decision is drawn evenly from the other legal actions."""
    series = Series(state, 1, 0, seeds, [Policy.CALLER] * state.players, paired=paired)
    game = decisions = None
    while need := series.advance():
        if need == Need.LABEL:
            series.label(1, True)
        elif need == Need.ANSWER:
            if game != series.index:
                game, decisions = series.index, 0
            now = series.state()
            legal, ratings = now.legal_ids(), now.ratings()
            action = legal[ratings.index(max(ratings))]
            decisions += len(legal) > 1
            if decisions == changed and len(legal) > 1:
                action = Random(game).choice([other for other in legal if other != action])
            series.answer(action)
    return series.rows()


def spell(pairs):
    return " / ".join(f"{correlation(*pair):.2f}" if all(len(set(x)) > 1 for x in pair) else "-" for pair in pairs)


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize("mission", ["downtown", "y_zone", "grindhouse"])
def test_one_changed_decision(score, benchmark, mission, paired):
    state, seeds = z.Game(mission, players=2, max_rounds=60).state, 20 if benchmark.disabled else 1000
    both = benchmark.pedantic(lambda: [outcomes(state, seeds, paired, changed) for changed in (None, CHANGED)])
    wins = [[int(row[WINNERS] > 0) for row in rows] for rows in both]
    progress = [[row[PROGRESS] for row in rows] for rows in both]
    chance = "paired chance" if paired else "one generator"
    score.figure(f"{mission}, one decision changed, {chance}: correlation of wins / progress", (wins, progress), spell)
