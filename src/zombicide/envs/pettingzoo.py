"""Both games for PettingZoo, with an agent for each seat."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zombicide._engine import registry
from zombicide._engine.state import State
from zombicide._util.names import unknown
from zombicide.envs.arrays import Timestep
from zombicide.envs.batch import Batch
from zombicide.envs.extras import needs_extra
from zombicide.envs.games import DeepCopied, Playable, check_options
from zombicide.envs.rendering import check_render_mode, render, render_modes
from zombicide.envs.rewards import Rewards
from zombicide.errors import ZombicideError

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["TableEnv", "env"]


class TableEnv(DeepCopied, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """An AEC environment whose agents are ``player_0``, ``player_1`` and so on.

    An observation is a dictionary of ``observation``, which holds only what that seat may know, and ``action_mask``.
    An illegal action raises :class:`~zombicide.IllegalAction` and changes nothing. All agents stay until the game ends.
    An agent's ``info["is_success"]`` is False until it has won.

    :param mission: What :class:`~zombicide.Game` takes, or ``"eaten"`` for the card game.
    :param rewards: What is paid for; by default 1 for a win.
    :param render_mode: ``"ansi"``, ``"human"`` (which prints) or, for the board game, ``"rgb_array"``.
    :param options: The game's own keywords, such as ``players`` and ``max_rounds``.
    """

    def __init__(
        self,
        mission: Playable = "tutorial",
        *,
        rewards: Rewards | Mapping[str, float] | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        check_options(mission, options)
        self._batch = batch = Batch(mission, 1, autoreset=False, rewards=rewards, **options)
        self.render_mode = check_render_mode(render_mode, mission)
        self.metadata = {
            "name": f"{registry.for_mission(mission).long_name}_v1",
            "render_modes": render_modes(mission),
            "render_fps": 4,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(batch.players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(batch.num_actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (batch.observation_spec.size,), np.uint8),
                action_mask=spaces.Box(0, 1, (batch.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game_state(self) -> State:
        """An independent copy of the position, secrets included: for the names of ids, the outcome, or a search."""
        return self._batch.state(0)

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of this agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The space of this agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts an episode; with a seed, the game of ``Game(seed=seed)``. There are no ``options``."""
        timestep = self._batch.reset(None if seed is None else [seed])
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        # A game that ends before its first decision is paid for at once.
        self._record_step(timestep if timestep.to_act[0] >= 0 else self._batch.step([0]))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What this agent knows. Its mask is empty unless it is the one to act."""
        if agent not in self.possible_agents:
            raise ZombicideError(unknown("agent", str(agent), self.possible_agents))
        state, seat = self.game_state, self.possible_agents.index(agent)
        mask = state.mask() & (state.to_act == seat)
        return {"observation": state.observe(seat), "action_mask": mask.view(np.int8)}

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward since it last acted, termination, truncation and info."""
        self._need_episode()
        return super().last(observe)

    def step(self, action: Any) -> None:
        """Plays an id for the selected agent. Once the game is over, each agent leaves by playing None."""
        self._need_episode()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game_state.step(action)  # on a copy, for a refusal that speaks of one action and not of a batch
        self._cumulative_rewards[agent] = 0.0
        self._record_step(self._batch.step([int(action)]))

    def render(self) -> Any:
        """The table as a spectator sees it, in the ``render_mode``."""
        return render(self.game_state, self.render_mode)

    def close(self) -> None:
        """Nothing needs releasing."""

    def _need_episode(self) -> None:
        if not self.agents:
            raise ZombicideError("no episode is under way; call reset() first")

    def _record_step(self, timestep: Timestep) -> None:
        self.rewards = dict(zip(self.agents, timestep.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(timestep.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(timestep.truncated[0]))
        returns = self.game_state.returns() if timestep.terminated[0] else [0.0] * len(self.agents)
        self.infos = {agent: {"is_success": paid > 0} for agent, paid in zip(self.agents, returns, strict=True)}
        self._accumulate_rewards()
        if timestep.to_act[0] >= 0:
            self.agent_selection = self.agents[timestep.to_act[0]]
        if self.render_mode == "human":
            self.render()


def env(mission: Playable = "tutorial", **arguments: Any) -> TableEnv:
    """Makes a :class:`TableEnv`, under the name that PettingZoo's own environments use."""
    return TableEnv(mission, **arguments)
