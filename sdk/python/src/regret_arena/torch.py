"""Turns a `torch.optim` optimizer into a learner.

ra.run(regret_arena.torch.learner(torch.optim.Adam, lr=0.01), "rotating", horizon=1000)
"""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from ._adapters import Constraint, keep_in_domain, with_params
from ._codec import Array
from ._learner import Feedback, Game, Learner

__all__ = ["learner"]


def learner(
    optimizer: Any,
    *,
    shape: tuple[int, ...] = (-1,),
    scheduler: Callable[..., Any] | None = None,
    constraint: Constraint | None = None,
    **options: Any,
) -> type[Learner]:
    """Return a learner that takes one step of the optimizer a round, in float64.

    The options go to the optimizer, and the match's parameters override them.
    `shape` is that of its one parameter, for an optimizer that needs a matrix.
    `scheduler` makes one from the optimizer, and from `game` if it has that keyword. It steps every round.
    `constraint` is "project", after each step, or "reduce", for `ra.constrain`. By default only a
    schedule-free optimizer is reduced, since it keeps an iterate of its own.

    LBFGS evaluates the loss away from the action, so it needs full feedback unless it is held to
    `max_iter=1` with no line search.
    """
    is_lbfgs = isinstance(optimizer, type) and issubclass(optimizer, torch.optim.LBFGS)
    searches = is_lbfgs and (options.get("line_search_fn") is not None or options.get("max_iter") != 1)
    is_schedule_free = hasattr(optimizer, "train")

    class Optimizer(Learner):
        name = getattr(optimizer, "__name__", "optimizer")
        needs_feedback = "full" if searches else "gradient"
        needs_domain = True

        def __init__(self, game: Game) -> None:
            super().__init__(game)
            self.x = torch.nn.Parameter(torch.tensor(game.start).reshape(shape))
            self.optimizer = optimizer([self.x], **with_params(options, game))
            if hasattr(self.optimizer, "train"):
                self.optimizer.train()  # It then holds the point at which it takes gradients.
            self.scheduler = None if scheduler is None else _schedule(scheduler, self.optimizer, game)

        def act(self) -> Array:
            point: Array = self.x.detach().numpy().reshape(-1).copy()
            return point

        def observe(self, feedback: Feedback) -> None:
            played = self.act()

            def reveal() -> Any:
                value, gradient = _evaluate(feedback, self.act(), played, self.game)
                slope = torch.tensor(gradient).reshape(shape)
                self.x.grad = slope.to_sparse() if isinstance(self.optimizer, torch.optim.SparseAdam) else slope
                return torch.tensor(value, dtype=torch.float64)

            # Some optimizers read the gradient, and some call for it.
            reveal()
            self.optimizer.step(reveal)
            if isinstance(self.scheduler, torch.optim.lr_scheduler.ReduceLROnPlateau):
                self.scheduler.step(feedback.value)
            elif self.scheduler is not None:
                self.scheduler.step()
            self.x.data.copy_(torch.tensor(self.game.project(self.act())).reshape(shape))

    return keep_in_domain(Optimizer, constraint, keeps_iterate=is_schedule_free)


def _schedule(scheduler: Callable[..., Any], optimizer: Any, game: Game) -> Any:
    takes_game = "game" in inspect.signature(scheduler).parameters
    return scheduler(optimizer, game=game) if takes_game else scheduler(optimizer)


def _evaluate(feedback: Feedback, x: Array, played: Array, game: Game) -> tuple[float, Array]:
    if np.array_equal(x, played):
        return feedback.value, feedback.gradient
    if game.feedback != "full":
        raise RuntimeError(
            "the optimizer asked for the loss at a point that was not played, as a line search does. "
            'Only full feedback has that: give the match feedback="full".'
        )
    return feedback.loss(x), feedback.loss.gradient(x)
