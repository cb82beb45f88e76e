"""Online gradient descent with a fixed step."""

import regret_arena as ra


class Descent(ra.Learner):
    def __init__(self, game: ra.Game) -> None:
        self.game = game
        self.x: ra.Array = game.start

    def act(self) -> ra.Array:
        return self.x

    def observe(self, feedback: ra.Feedback) -> None:
        self.x = self.game.project(self.x - 0.01 * feedback.gradient)


ra.serve(Descent)
