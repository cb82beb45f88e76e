"""Online Frank-Wolfe (arXiv:2506.05855). Its arithmetic on points proves the hull rule."""

import numpy as np

import regret_arena as ra


class FrankWolfe(ra.Learner):
    def __init__(self, game: ra.Game) -> None:
        if game.round_budget == 0 or (game.budget is not None and game.budget < game.horizon - 1):
            raise ra.Decline("it needs one oracle call a round")
        self.game, self.x, self.gradients = game, game.centre, np.zeros(game.dimension)
        self.eta = game.diameter / (2 * game.lipschitz) * (3 / game.horizon) ** 0.75
        self.sigma = min(1, (3 / game.horizon) ** 0.5)

    def claims(self) -> list[ra.Claim]:
        game = self.game
        return [
            ra.Claim("Frank-Wolfe bound", 4 * game.lipschitz * game.diameter * (game.horizon / 3) ** 0.75, convex=True)
        ]

    def act(self) -> ra.Point:
        return self.x

    def observe(self, feedback: ra.Feedback) -> None:
        self.gradients += feedback.gradient
        v = self.game.oracle(self.x - self.game.centre + self.eta * self.gradients)
        self.x = self.x + self.sigma * (v - self.x)


ra.serve(FrankWolfe)
