"""Has Numba compile the trainer, and with it the server's own code for the network's inputs."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit, types
from numba.extending import overload_attribute, register_jitable

from engine.bots.memory import Situation
from engine.bots.network import inputs

F = TypeVar("F", bound=Callable[..., object])
# Code that makes no array needs no counting of references, which would take most of its time.
_FAST = {"fastmath": True, "error_model": "numpy", "_nrt": False}


def compiled(function: F) -> F:
    """For a function that makes no array."""
    return cast(F, njit(**_FAST)(function))


def allocating(function: F) -> F:
    return cast(F, njit(function))


def on_all_cores(function: F) -> F:
    return cast(F, njit(parallel=True)(function))


def _share(name: str) -> None:
    getter = getattr(Situation, name).fget
    overload_attribute(types.NamedTuple, name, strict=False)(lambda self: getter)


for _name in ("short", "usual_raises", "usual_folds"):
    _share(_name)
for _name in ("note", "note_habit", "stake_of", "_is_reckless", "offer", "_rival", "table_inputs"):
    register_jitable(**_FAST)(getattr(inputs, _name))
