from zcore.board.setup import BoardSetup
from zcore.search.network import Network

def attach(setup: BoardSetup, network: Network) -> None: ...
