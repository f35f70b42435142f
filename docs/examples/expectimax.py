"""Expectimax for the board game: exact odds, a few steps deep."""

import zombicide as z


def expectimax(root, depth):
    """The value of each legal id, looking ``depth`` decisions, rolls and draws ahead."""
    known = {}

    def value_after(parent, id, depth):
        state = parent.copy()
        state.step(id)
        if state.is_over:
            return state.returns()[0]  # the team wins or loses as one
        if depth == 0:
            return state.progress() / 2  # a promise counts for less than a win
        key = state.key(), depth
        if key not in known:
            if state.to_act == z.CHANCE:
                known[key] = sum(odds * value_after(state, id, depth - 1) for id, odds in state.chance_outcomes())
            else:
                known[key] = max(value_after(state, id, depth - 1) for id in state.legal_ids())
        return known[key]

    root = root.with_chance("manual")
    return {id: value_after(root, id, depth - 1) for id in root.legal_ids()}


DUEL = """
goals = [{ kind = "kill" }]
survivors = [{ name = "ann", zone = "s1", hands = ["pistol"] }]
zombies = [{ zone = "s2", walker = 1 }]
board = { grid = "s1 s2" }
"""

if __name__ == "__main__":
    state = z.Game(z.Mission.loads(DUEL)).state
    for id, value in expectimax(state, depth=6).items():
        print(f"{value:.3f}  {state.action(id)}")
