"""How long property tests run, and on which seed.

`make soak` sets WAPOKER_TEST_EFFORT, for a longer run. WAPOKER_TEST_SEED gives other cards, and
gives the state machines other examples.
"""

import os

from hypothesis import seed

SEED = os.environ.get("WAPOKER_TEST_SEED", "")


def examples(usual):
    return usual * int(os.environ.get("WAPOKER_TEST_EFFORT", "1"))


def seeded(machine):
    return seed(SEED)(machine) if SEED else machine
