"""Changes a generated mission until an agent wins it as often as asked."""

from typing import Any, NamedTuple

from zombicide.ai.simulation.report import Report
from zombicide.ai.simulation.runner import simulate
from zombicide.missions import Mission
from zombicide.missions.generator.difficulty import changed
from zombicide.missions.generator.draws import Draws

#: A win rate this close to the target has reached it.
TOLERANCE = 0.05
#: The search aims closer, since other games will give a slightly different rate.
_AIM = 0.015
_MOST_VARIANTS = 40


class Tuned(NamedTuple):
    mission: Mission
    #: On games that the search did not see.
    report: Report
    reached: bool


def tune(mission: Mission, win_rate: float, *, seed: int, games: int, **options: Any) -> Tuned:
    """The closest variant that a random search finds. The ``options`` are those of ``simulate``."""

    def play(variant: Mission, start: int) -> Report:
        report = simulate(variant, seed=seed, games=games, start=start, **options)
        if report.interrupted:
            raise KeyboardInterrupt
        return report

    def error_of(variant: Mission) -> float:
        # The games from 0 are kept for the report, which a plain simulation with this seed then repeats.
        return play(variant, start=games).win_rate - win_rate

    draws = Draws(f"tuning {seed}")
    best = current = mission
    least = error = error_of(mission)
    for _ in range(_MOST_VARIANTS):
        if abs(least) <= _AIM:
            break
        variant = current
        for _ in range(draws.between(1, 1 + int(6 * abs(error)))):
            variant = changed(variant, draws, harder=error > 0)
        if variant is current:
            break
        new_error = error_of(variant)
        # A change that makes no difference yet is kept: a mission that is always won or lost needs several.
        if abs(new_error) <= abs(error) + _AIM:
            current, error = variant, new_error
        if abs(new_error) < abs(least):
            best, least = variant, new_error
    if best is not mission:
        best = best.replace(name=f"{mission.name}, tuned")
    report = play(best, start=0)
    return Tuned(best, report, round(abs(report.win_rate - win_rate), 9) <= TOLERANCE)
