"""Settings for the whole suite."""

import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

# A shell starts background jobs with Ctrl-C ignored, and some tests press it. Child processes then heed it too.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The same examples on every run, and no clock: a slow machine must not fail a test.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
