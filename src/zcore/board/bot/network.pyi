SHAPES: dict[str, int]
SORT_OF_VERB: list[int]
INPUTS_OF_SORT: list[int]

def use_vectors(wanted: bool) -> bool: ...
