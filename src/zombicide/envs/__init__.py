"""Both games as environments for reinforcement learning.

:class:`Batch` needs only NumPy. The submodules ``gymnasium``, ``pettingzoo`` and ``openspiel`` each need the extra of
that name.
"""

from zombicide.envs.arrays import Advice, Timestep, Trials
from zombicide.envs.batch import Batch
from zombicide.envs.extras import register_with_gymnasium
from zombicide.envs.rewards import Rewards

__all__ = ["Advice", "Batch", "Rewards", "Timestep", "Trials"]

register_with_gymnasium()
