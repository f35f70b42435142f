"""The errors of the compiled State, which calls its setup to word them."""

from typing import Any

import zcore.state as core
from zcore.state import State
from zombicide._engine.arguments import any_seed, safe_repr
from zombicide._engine.notation import Notation
from zombicide._text.messages import message
from zombicide.errors import IllegalAction, Refusal, ZombicideError


class StateErrors(Notation):
    def refusal(self, state: State, id: int) -> IllegalAction:
        """Words the core's refusal of an id. Each game fills this in."""
        raise NotImplementedError

    def illegal(self, state: State, id: Any) -> IllegalAction:
        try:
            number, state = self._checked_id(id), state.copy()
        except IllegalAction as malformed:
            return malformed
        if core.refusal(state, number):
            return self.refusal(state, number)
        return IllegalAction(
            Refusal.NOT_OFFERED, message("'{action}' was not legal when it was tried", action=self.notation(number))
        )

    def no_such_player(self, player: object) -> ZombicideError:
        return ZombicideError(f"player must be a seat from 0 to {self.players - 1}, not {safe_repr(player)}")

    def foreign_state(self) -> ZombicideError:
        return ZombicideError("the two states belong to different setups; use copy() instead")

    def bad_rollout(self, policy: object, max_steps: object) -> ZombicideError:
        if isinstance(policy, str) and policy in ("random", "heuristic"):
            return ZombicideError(f"max_steps must be a whole number from 0 to 2**63 - 1, not {safe_repr(max_steps)}")
        return ZombicideError(f"policy must be 'random' or 'heuristic', not {safe_repr(policy)}")

    @staticmethod
    def seed_bits(seed: Any) -> int:
        return any_seed(seed) % 2**64
