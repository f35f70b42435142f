"""Messages, and their wording in each language."""
