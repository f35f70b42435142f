"""Misuse raises, and never takes the interpreter down."""

import copy
import pickle
import sys
import threading
from itertools import chain, repeat

import numpy as np
import pytest
from support.ctrl_c import printed_after_ctrl_c

import zcore.state as core
import zombicide as z
from zcore import recording
from zcore.board.read import views
from zombicide import eaten
from zombicide._board.setup import BoardSetup
from zombicide._eaten.setup import EatenSetup
from zombicide._engine.setups import Setup

#: Nothing spawns and there is no goal, so a game of it never ends.
LIMBO = {"board": {"grid": "a b"}, "start": "a"}
GAMES = {"board": lambda: z.Game("downtown", players=2, seed=1), "cards": lambda: eaten.Game(2, seed=1)}
USES = {
    **dict.fromkeys(("legal_ids", "chance_outcomes", "returns", "progress", "copy", "key", "rollout", "mask"), ()),
    **dict.fromkeys(("step", "action", "info_key", "observe", "view"), (0,)),
    **dict.fromkeys(["num_actions", "to_act", "is_over", "players", "prompt", "outcome"]),
    **dict.fromkeys(["prompt_kind", "map", "mission", "options"]),
    "to_bytes": (),
    "ratings": (),
    "from_bytes": (b"",),
    "encoding_spec": ("graph",),
    "determinize": (0, 1),
    "action_id": ("done",),
    "with_chance": ("manual",),
    "__reduce__": (),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]()


def use(state, name):
    member = getattr(state, name)
    return member if USES[name] is None else member(*USES[name])


class Fickle:
    """A number that is another each time that it is read, and may do something first."""

    def __init__(self, *values, first=lambda: None):
        self.values, self.first = chain(values, repeat(values[-1])), first

    def __index__(self):
        self.first()
        return next(self.values)

    def __eq__(self, other):
        return True


def test_the_uses_are_all_of_a_state():
    assert {name for name in dir(z.State) if not name.startswith("_")} <= {*USES, "copy_from"}


@pytest.mark.parametrize("name", USES)
def test_a_blank_state_refuses_every_use(name):
    with pytest.raises(TypeError, match="holds no position"):
        use(z.State.__new__(z.State), name)


def test_a_blank_state_is_no_source_and_no_target(game):
    blank = z.State.__new__(z.State)
    for target, source in (blank, game.state), (game.state, blank), (blank, blank):
        with pytest.raises(TypeError, match="holds no position"):
            target.copy_from(source)
    with pytest.raises(TypeError, match="holds no position"):
        type(game).from_state(blank)
    assert "not in a condition" in repr(blank)


def test_a_blank_game_raises(game):
    blank = type(game).__new__(type(game))
    for misuse in blank.view, blank.legal_actions, blank.undo, blank.dumps, lambda: blank.apply("done"):
        with pytest.raises(AttributeError):
            misuse()


def test_a_blank_mission_or_set_of_cards_starts_no_game():
    with pytest.raises(AttributeError):
        z.Game(z.Mission.__new__(z.Mission))
    with pytest.raises(AttributeError):
        eaten.Game(cards=eaten.Cards.__new__(eaten.Cards))


@pytest.mark.parametrize("kind", [core.Setup, BoardSetup, EatenSetup])
def test_a_blank_setup_makes_no_state(kind, game):
    blank, (restore, (_, position)) = kind.__new__(kind), game.state.__reduce__()
    with pytest.raises(TypeError):
        recording.begin(z.State, blank, 0, False)
    with pytest.raises(z.SaveError):
        restore(blank, position)


def test_a_setup_in_use_cannot_be_compiled_again(game):
    setup, view = game.state._setup, game.view()
    with pytest.raises(TypeError, match="only once"):
        super(Setup, setup).__init__({})
    assert game.view() == view


def test_one_games_core_refuses_the_others_state():
    with pytest.raises((TypeError, ValueError)):
        views.read_view(GAMES["cards"]().state)
    with pytest.raises(z.ZombicideError, match="expected a State of zombicide"):
        z.Game.from_state(GAMES["cards"]().state)


def test_copy_from_refuses_another_setup(game):
    state = game.state
    others = [z.Game("downtown", players=3), z.Game("downtown", players=2, max_rounds=9), eaten.Game(3)]
    for other in others:
        with pytest.raises(z.ZombicideError, match="different setups"):
            state.copy_from(other.state)
    for other in None, game, b"":
        with pytest.raises(TypeError):
            state.copy_from(other)
    assert state.key() == game.state.key()


@pytest.mark.parametrize("name", ["observe", "mask"])
def test_an_array_that_does_not_fit_is_left_alone(game, name):
    fill = game.state.mask if name == "mask" else lambda out=None: game.state.observe(0, out)
    size, dtype = fill().size, fill().dtype
    frozen = np.ones(size, dtype)
    frozen.flags.writeable = False
    shapes = [np.ones(shape, dtype) for shape in (0, size - 1, size + 1, (1, size), ())]
    dtypes = [np.ones(size, other) for other in ("float32", "int64", "uint16", object, "S1")]
    strides = [np.ones(2 * size, dtype)[::2], np.ones(size, dtype)[::-1]]
    for out in [*shapes, *dtypes, *strides, frozen, [1] * size, bytearray(size)]:
        before = copy.copy(out)
        with pytest.raises(z.ZombicideError, match="out must be"):
            fill(out)
        assert np.array_equal(out, before)


@pytest.mark.parametrize(
    "number",
    [
        -1,
        2**31,
        2**32,
        2**63,
        2**64,
        pytest.param(10**5000, id="huge"),
        0.0,
        "0",
        True,
        np.array([0, 1]),
        np.float32(0),
    ],
)
def test_a_number_that_is_no_id_or_seat_is_refused(game, number):
    state = game.state
    for misuse in state.step, state.action, state.observe, state.view, state.info_key, game.view, game.replay:
        with pytest.raises(z.ZombicideError):
            misuse(number)
    for guard in "player", "revision":
        with pytest.raises(z.IllegalAction):
            game.apply(game.legal_actions()[0], **{guard: number})
    assert state.key() == game.state.key()


def test_an_id_does_not_wrap_round_to_a_legal_one(game):
    state = game.state
    for power in 16, 32, 64:
        with pytest.raises(z.IllegalAction):
            state.step(state.legal_ids()[0] + 2**power)


@pytest.mark.parametrize("arguments", [("random", -1), ("random", 2**63), ("random", 1.5), ("best",), (None,)])
def test_a_bad_rollout_leaves_the_state_usable(game, arguments):
    state = game.state
    with pytest.raises(z.ZombicideError, match=r"max_steps|policy"):
        state.rollout(*arguments)
    assert state.rollout("random", 1) == 1


def test_a_seed_may_be_of_any_size():
    game = z.Game("tutorial", seed=-(10**5000))
    assert z.Game.loads(game.dumps()).seed == pickle.loads(pickle.dumps(game)).seed == game.seed
    assert game.state.determinize(0, 10**5000).key() == game.state.key()


def test_a_number_is_read_once(game):
    state = game.state
    assert state.view(Fickle(0, 99)) == game.view(Fickle(0, -99)) == state.view(0)
    assert z.Game("tutorial", seed=Fickle(1, 2)).seed == 1
    with pytest.raises(z.ZombicideError, match="player must be a seat"):
        state.view(Fickle(99))


def test_an_id_that_changes_while_it_is_refused_is_still_refused(game):
    state, legal = game.state, game.state.legal_ids()[0]
    for values in (-1, legal), (-1, legal, 2**40), (state.num_actions + 1, legal):
        with pytest.raises(z.IllegalAction):
            state.step(Fickle(*values))
    assert state.key() == game.state.key()


def test_an_id_is_judged_by_the_position_that_reading_it_leaves(game):
    state = game.state
    with pytest.raises(z.IllegalAction, match="the game is over"):
        state.step(Fickle(state.legal_ids()[0], first=state.rollout))


def test_an_action_that_plays_another_while_it_is_read_is_refused(game):
    first = game.legal_actions()[0]

    class Meddling(dict):
        def __iter__(self):
            game.apply(first)
            return super().__iter__()

    with pytest.raises(z.IllegalAction) as refused:
        game.apply(Meddling(first.to_dict()))
    assert (refused.value.code, game.revision) == (z.Refusal.STALE_REVISION, 1)


def test_a_subclass_of_state_is_as_blank_as_its_base(game):
    class Eager(z.State):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match="holds no position"):
        Eager().legal_ids()
    with pytest.raises(AttributeError):
        game.state._setup = None
    with pytest.raises(TypeError):
        recording.begin(dict, game.state._setup, 0, False)


class Scored(z.Game):
    def __init__(self, score):
        super().__init__("tutorial", seed=1)
        self.score = score


def test_a_subclass_of_game_survives_copies_and_pickles():
    for twin in copy.copy(Scored(3)), copy.deepcopy(Scored(3)), pickle.loads(pickle.dumps(Scored(3))):
        assert (type(twin), twin.score, twin.view()) == (Scored, 3, Scored(3).view())


def test_a_state_in_a_rollout_refuses_another_thread():
    state = z.Game(z.Mission.from_dict(LIMBO), seed=1).state
    other, refused, enough = state.copy(), set(), threading.Event()
    misuses = {name: lambda name=name: use(state, name) for name in USES if name not in ("step", "rollout")}
    misuses |= {"step": lambda: state.step(0), "rollout": lambda: state.rollout("random", 1)}
    misuses |= {"source": lambda: other.copy_from(state), "target": lambda: state.copy_from(other)}

    def roll():
        while not enough.is_set():
            try:
                state.rollout("random", 100_000)
            except RuntimeError:
                continue

    (thread := threading.Thread(target=roll)).start()
    try:
        for name, misuse in [*misuses.items()] * 2000:
            try:
                if name not in refused:
                    enough.wait(0.001), misuse()
            except RuntimeError as error:
                assert "another thread" in str(error)
                refused.add(name)
            except z.IllegalAction:
                continue
    finally:
        enough.set()
        thread.join()
    assert refused == set(misuses)
    assert pickle.loads(pickle.dumps(state)).key() == state.key()


def test_threads_that_race_to_apply_leave_one_story():
    game, accepted = z.Game(z.Mission.from_dict(LIMBO), seed=1), []

    def play():
        for _ in range(150):
            try:
                accepted.append(game.apply(game.legal_actions()[-1]))
            except z.IllegalAction:
                continue

    interval, threads = sys.getswitchinterval(), [threading.Thread(target=play) for _ in range(4)]
    sys.setswitchinterval(1e-5)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert game.revision == len(accepted)
    assert pickle.loads(pickle.dumps(game)).events() == game.events()


INTERRUPTED = f"""
import threading, zombicide as z

def announce():
    while "not in a condition" not in repr(state):
        pass
    print("rolling", flush=True)

state = z.Game(z.Mission.from_dict({LIMBO}), seed=1).state
threading.Thread(target=announce).start()
try:
    state.rollout("random", 2**62)
except KeyboardInterrupt:
    print("then", state.rollout("random", 5))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_an_endless_rollout_and_leaves_the_state_usable():
    assert printed_after_ctrl_c(INTERRUPTED, once="rolling") == "then 5\n"
