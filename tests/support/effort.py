"""How long property tests run. `make soak` sets WAPOKER_TEST_EFFORT, for a longer seeded run."""

import os


def examples(usual):
    return usual * int(os.environ.get("WAPOKER_TEST_EFFORT", "1"))
