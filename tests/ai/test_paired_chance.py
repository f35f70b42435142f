"""In a comparison, games of one seed meet the same cards, however they are played."""

from collections import Counter

import pytest

import zombicide as z
from zcore.batch.series import Need, Policy, Series

#: Zombies pile up behind a door, while Ann may roll dice or not.
YARD = """
goals = [{ kind = "survive", rounds = 5 }]
spawns = [{ zone = "s9" }]
doors = [{ between = ["s8", "s9"] }]
survivors = [{ name = "ann", zone = "s1", hands = ["pistol"] }]
rules = { empty_targets = "any" }
board = { grid = "s1 s2 s3 s4 s5 s6 s7 s8 s9" }
"""


def play(seed, verb, paired):
    """The last round up to 5, and the zombies behind the door as it begins, if the survivor prefers this verb."""
    series = Series(z.Game(z.Mission.loads(YARD), seed=0).state, seed, 0, 1, [Policy.CALLER], paired=paired)
    while series.advance() == Need.ANSWER and (state := series.state()).view().round < 5:
        wanted = [id for id in state.legal_ids() if str(state.action(id)).startswith(verb)]
        series.answer((wanted or state.legal_ids())[0])
    view = series.state().view()
    return view.round, dict(view.zones["s9"].zombies)


@pytest.mark.parametrize("paired", [True, False])
def test_dice_do_not_disturb_the_zombie_deck(paired):
    games = [(play(seed, "shoot", paired), play(seed, "pass", paired)) for seed in range(30)]
    alike = [one == other for one, other in games if one[0] == other[0] == 5]
    assert len(alike) > 10 and all(alike) == paired


@pytest.mark.parametrize("name", ["downtown", "second_steps", "eaten"])
def test_the_odds_are_those_of_any_game(name):
    state = z.eaten.Game(players=2, seed=0).state if name == "eaten" else z.Game(name, seed=0).state
    rounds = []
    for paired in True, False:
        series = Series(state, 1, 0, 3000, [Policy.RANDOM] * state.players, paired=paired)
        while (need := series.advance()) != Need.NOTHING:
            if need == Need.LABEL:
                series.label(1, True)
        rounds.append(Counter(row[1] for row in series.rows()))
    means = [sum(counts.elements()) / 3000 for counts in rounds]
    assert rounds[0] != rounds[1] and means[0] == pytest.approx(means[1], rel=0.04)
