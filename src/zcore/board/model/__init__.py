"""The position and the compiled mission. Most of it is generated."""
