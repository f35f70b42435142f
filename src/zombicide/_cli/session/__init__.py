"""Playing at the keyboard: the loop, saving and leaving."""
