"""The runner of simulations, its reports, and clusters. :mod:`zombicide.ai` exports the public names."""
