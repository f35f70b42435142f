"""The bot as the protocol sees it. Nothing of the rules imports this, and a setup gets it on first use."""

from zcore.board.bot.appraisal cimport appraise
from zcore.board.bot.data cimport HeuristicData
from zcore.board.bot.network cimport KNOWN_VERBS, Networks
from zcore.board.bot.policy cimport advise, rate
from zcore.board.bot.precompute cimport apply_weights, precompute
from zcore.board.setup cimport BoardSetup
from zcore.protocol cimport Bot


def attach(BoardSetup setup not None, dict weights not None, networks, list verb_rows not None, bint replace=False):
    """Gives the setup its bot. Only training replaces the weights of one, while no game is running."""
    cdef HeuristicData* data = <HeuristicData*>setup.game.bot.data
    cdef const unsigned char[::1] block = networks
    if setup.ids is None:
        raise TypeError("this setup was never compiled")
    if block.shape[0] != sizeof(Networks) or not all([-1 <= row < KNOWN_VERBS for row in verb_rows]):
        raise ValueError("the networks have the wrong size")
    if data and not replace:
        return
    data = data if data else precompute(setup, setup.mission)
    if data.networks != <const Networks*>&block[0]:
        setup.blocks.append(block)  # All setups share them.
    data.weights, data.networks, data.verb_rows = weights, <const Networks*>&block[0], verb_rows
    apply_weights(data)
    setup.game.bot = Bot(data=data, searches_one_round=True, advise=advise, rate=rate, appraise=appraise)
