"""Turns a `torch.optim` optimizer into a learner.

ra.serve(regret_arena.torch.learner(torch.optim.Adam, lr=0.01))
"""

from typing import Any

import numpy as np
import torch

from ._codec import Array
from ._learner import Feedback, Game, Learner

__all__ = ["learner"]


def learner(optimizer: Any, *, shape: tuple[int, ...] = (-1,), **options: Any) -> type[Learner]:
    """Return a learner that takes one step of the optimizer a round, in float64, and then projects.

    The options go to the optimizer, and the arena's --param overrides them.
    `shape` is that of its one parameter, for an optimizer that needs a matrix.
    """

    class Optimizer(Learner):
        name = optimizer.__name__
        version = f"torch {torch.__version__} {shape} {sorted(options.items())}"
        needs_domain = True

        def __init__(self, game: Game) -> None:
            super().__init__(game)
            self.x = torch.nn.Parameter(torch.tensor(game.start).reshape(shape))
            given = {k: tuple(v.tolist()) if isinstance(v, np.ndarray) else v for k, v in game.params.items()}
            self.optimizer = optimizer([self.x], **(options | given))

        def act(self) -> Array:
            point: Array = self.x.detach().numpy().reshape(-1)
            return point

        def observe(self, feedback: Feedback) -> None:
            def reveal() -> Any:
                gradient = torch.tensor(feedback.gradient).reshape(shape)
                self.x.grad = gradient.to_sparse() if isinstance(self.optimizer, torch.optim.SparseAdam) else gradient
                return torch.tensor(feedback.value)

            # Some optimizers read the gradient, and some call for it.
            reveal()
            self.optimizer.step(reveal)
            self.x.data.copy_(torch.tensor(self.game.project(self.act())).reshape(shape))

    return Optimizer
