"""Players that several tests use."""

import numpy as np

import regret_arena as ra


class Descent(ra.Learner):
    def __init__(self, game):
        self.game, self.x = game, game.start
        self.eta = game.params.get("eta", 0.01)

    def act(self):
        return self.x

    def observe(self, feedback):
        self.x = self.game.project(self.x - self.eta * feedback.gradient)


class Batched(Descent):
    batched = True


class Uneven(ra.Adversary):
    """Oblivious, with runs whose lengths depend on the seed, so that its matches want losses at different times."""

    def propose(self):
        return ra.Proposal(ra.Ball(np.zeros(3), 1), 1)

    def loss(self, turn):
        slope = self.setup.rng.normal(size=3)
        return ra.Run(ra.Linear(slope / np.linalg.norm(slope)), self.setup.rng.integers(1, 3))


class Opposite(ra.Adversary):
    def propose(self):
        return ra.Proposal(ra.Box(2, -1, 1), 2, sight="current")

    def loss(self, turn):
        return ra.Linear(np.where(turn.action >= 0, 1.0, -1.0) * self.setup.rng.random(2))
