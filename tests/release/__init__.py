"""What must stay as it was released, held against data that ``record.py`` took from a build of that release."""
