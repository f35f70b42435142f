"""A mission's own goals, objectives, triggers and effects."""
