"""What both games share: the contract of a game, states, stories, records and notation."""
