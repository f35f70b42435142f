"""What it takes to open a save: replaying its log, and migrating older formats."""
