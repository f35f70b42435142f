"""``python -m zombicide``."""

from zombicide._cli import main

if __name__ == "__main__":
    main(prog_name="zombicide")
