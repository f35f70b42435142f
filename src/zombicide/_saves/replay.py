"""Rebuilds a story from its log. The logged dice and cards decide, and saved positions overrule the answers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

import zcore.state as core
from zcore import recording
from zombicide._engine.codes import ANSWERED_BY, CHANCE, CHANCE_MODES
from zombicide._engine.narration import RawEvent
from zombicide._engine.records import Logged
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide._engine.story import EDIT, Entry, Moment, Step, Story, play_edit
from zombicide.errors import IllegalAction

_AUTO, _MANUAL = CHANCE_MODES.numbers["auto"], CHANCE_MODES.numbers["manual"]


class Waypoint(NamedTuple):
    """A position that the game is known to have reached."""

    #: How many entries of the log come before it.
    after: int
    state: State
    #: How many of those, counted back from it, are known not to play.
    unplayed: int = 0


def log_of(now: Moment) -> tuple[list[Entry], list[Waypoint]]:
    """The log of a game, and the position before each of its steps and after the last."""
    log: list[Entry] = []
    waypoints, unplayed = [], 0
    for step in now.story.steps():
        if step.before:
            waypoints.append(Waypoint(len(log), step.before, unplayed))
            log += step.unplayed or [step.entry]
            unplayed = len(step.unplayed)
    return log, [*waypoints, Waypoint(len(log), now.state, unplayed)]


def restored_among(story: Story, waypoints: Sequence[Waypoint]) -> list[Waypoint]:
    """Those of :func:`log_of` that the log alone does not lead to."""
    return [end for step, end in zip(story.steps(), waypoints[not story.has_setup :], strict=True) if step.restored]


class Replay:
    """A game that is being played again from its log."""

    def __init__(self, start: State, is_doubtful: Callable[[Step], bool] = lambda step: False) -> None:
        """``is_doubtful`` says whether a corrected rule may have changed a step, even though its answer played."""
        self.now, self._is_doubtful = Moment(start, Story(), 0), is_doubtful
        #: How many entries were found not to play, beyond those that were known.
        self.newly_unplayed = 0
        # Once the generator has given other results than the log, any that agree do so by luck, with other faces.
        self._generator_agrees = True

    def deal(self, setup: Setup, seed: int, mode: int, opening: Entry) -> bool:
        """Begins with the setup instead. False if the cards of ``opening`` can no longer be dealt."""
        self.now = Moment.opening(setup, seed, mode)
        if self.now.story[0].entry == opening:
            return True
        state, raw = recording.begin(State, setup, setup.seed_bits(seed), _MANUAL)
        if mode != _AUTO or not (dealt := _dictate(state, raw, opening)):
            return False
        self.now, self._generator_agrees = Moment(dealt[0], Story().extended(None, dealt[1], dealt[0]), 0), False
        return True

    def follow(self, log: Sequence[Entry], waypoints: Sequence[Waypoint]) -> None:
        done = 0
        for waypoint in waypoints:
            self._reach(log[done : waypoint.after], waypoint)
            done = waypoint.after
        if rest := log[done + self._play(log[done:]) :]:
            self.newly_unplayed += len(rest)
            self._jump(rest, self.now.state)

    def _reach(self, entries: Sequence[Entry], waypoint: Waypoint) -> None:
        first, wanted = len(self.now.story), len(entries) - waypoint.unplayed
        played = self._play(entries[:wanted])
        if played < wanted or not (waypoint.unplayed or _same_position(self.now.state, waypoint.state)):
            steps = enumerate(self.now.story.steps(first))
            # If all of them play and none is doubtful, any could be the one that went another way.
            played = next((n for n, step in steps if self._is_doubtful(step)), played if played < wanted else 0)
            self.newly_unplayed += wanted - played
            self._go_back(first + played)
        if played < len(entries):
            self._jump(entries[played:], waypoint.state)
        elif core.to_bytes(self.now.state) != core.to_bytes(waypoint.state):
            self._restore(waypoint.state)
        self._generator_agrees = True

    def _play(self, entries: Sequence[Entry]) -> int:
        """Plays as many as are legal and can meet their logged dice and cards, and returns that count."""
        for played, entry in enumerate(entries):
            try:
                after = self._after(entry)
            except IllegalAction:
                return played
            if after is None:
                return played
            self.now = after
        return len(entries)

    def _after(self, entry: Entry) -> Moment | None:
        now, edit = self.now, entry[0] if entry[0].startswith(EDIT) else ""
        is_sampled = core.head(now.state)["manual"] == _AUTO
        if self._generator_agrees or not is_sampled or len(entry) == 1:
            after = now.after_edit(edit) if edit else now.after(now.state.action_id(entry[0]))
            if after.story[-1].entry == entry:
                return after
        if not is_sampled:
            return None
        state = core.with_chance(now.state, _MANUAL)
        raw = play_edit(state, edit) if edit else recording.play(state, state.action_id(entry[0]))
        if not (dictated := _dictate(state, raw, entry[1:])):
            return None
        self._generator_agrees = False
        return Moment(dictated[0], now.story.extended(now.state, dictated[1], dictated[0], edit), now.revision + 1)

    def _go_back(self, length: int) -> None:
        story = self.now.story
        if length < len(story) and (before := story[length].before):
            self.now = Moment(before, story.cut(length), 0)

    def _restore(self, state: State) -> None:
        story = self.now.story
        if story:
            story = story.cut(len(story) - 1).with_step(replace(story[-1], restored=True))
        self.now = Moment(state, story, 0)

    def _jump(self, unplayed: Sequence[Entry], state: State) -> None:
        setup, story = state._setup, self.now.story
        logged = [Logged(tuple(map(setup.without_secrets, entry))) for entry in unplayed]
        events = (*logged, *setup.narrate([], state, state))
        step = Step(self.now.state, (), events, story.event_count, tuple(unplayed), restored=True)
        self.now = Moment(state, story.with_step(step), 0)


def _same_position(one: State, other: State) -> bool:
    return one._setup.position_to_data(one) == other._setup.position_to_data(other)


def _dictate(state: State, raw: list[RawEvent], results: Entry) -> tuple[State, list[RawEvent]] | None:
    """Plays on under manual chance with these results, as though the generator had given them. None if it cannot."""
    setup, by_generator = state._setup, ANSWERED_BY.numbers["generator"]

    def as_sampled(events: list[RawEvent]) -> list[RawEvent]:
        return [(*event[:3], by_generator) if event[0] == 0 and event[2] == CHANCE else event for event in events]

    raw = as_sampled(raw)
    given = recording.generated_answers(raw)
    while state.to_act == CHANCE and len(given) < len(results):
        if (id := setup.action_id(results[len(given)])) not in state.legal_ids():
            return None
        raw += (more := as_sampled(recording.play(state, id)))
        given += recording.generated_answers(more)
    if state.to_act == CHANCE or tuple(map(setup.notation, given)) != results:
        return None
    return core.with_chance(state, _AUTO), raw
