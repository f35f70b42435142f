"""The rules: the engine, what is legal and why not, and the order of a round."""
