"""What the adapters of optimizer libraries share."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from ._constrain import constrain
from ._learner import Game, Learner

Constraint = Literal["project", "reduce"]


def keep_in_domain(learner: type[Learner], constraint: Constraint | None, *, keeps_iterate: bool) -> type[Learner]:
    """Return a learner that steps and projects as it is, or under the reduction.

    By default it gets the reduction if it keeps an iterate of its own, since a projection cannot reach that.
    """
    if constraint not in (None, "project", "reduce"):
        raise ValueError(f'the constraint is "project" or "reduce", not {constraint!r}')
    reduces = keeps_iterate if constraint is None else constraint == "reduce"
    return constrain(learner) if reduces else learner


def with_params(options: Mapping[str, Any], game: Game) -> dict[str, Any]:
    """Return an optimizer's options, overridden by the match's parameters."""
    merged = dict(options)
    for key, value in game.params.items():
        merged[key] = tuple(value.tolist()) if isinstance(value, np.ndarray) else value
        # The arena sends every number as a float, and a count has to be an integer.
        if isinstance(value, float) and value.is_integer() and key.endswith(("_iter", "_eval", "_size", "_steps")):
            merged[key] = int(value)
    return merged
