"""A resisting oracle, which has no domain in mind and makes its replies up.

While the game lasts, it answers as if the domain were only its ball. Afterwards it reveals a point as far
out as those answers still allow. A learner that asked little is compared with a point that it never heard of.
"""

import numpy as np

import regret_arena as ra

RADIUS, REACH = 0.1, 0.9


class Resisting(ra.Adversary):
    def __init__(self, setup: ra.Setup) -> None:
        self.horizon = setup.horizon
        # Each round has a coordinate of its own.
        self.asked = np.zeros((0, setup.horizon))
        self.far: ra.Array | None = None

    def propose(self) -> ra.Proposal:
        ball = ra.Ball(np.zeros(self.horizon), RADIUS)
        # With current sight it is asked for each loss in its round, and so knows when the game is over.
        return ra.Proposal(ra.ByOracle(self.horizon), 1, ball=ball, diameter=RADIUS + REACH, sight="current")

    def loss(self, turn: ra.Turn) -> ra.Loss:
        if turn.round == self.horizon:
            downhill = -np.ones(self.horizon) / self.horizon**0.5
            # Along each direction that was asked for, it has said that nothing lies below the ball.
            descent = (-self.asked @ downhill).max(initial=0)
            self.far = RADIUS / max(descent, RADIUS / REACH) * downhill
        return ra.Linear(ra.Sparse([turn.round - 1], [1.0]))

    def oracle(self, direction: ra.Array) -> ra.Array:
        unit: ra.Array = direction / (np.linalg.norm(direction) or 1)
        if self.far is not None and unit @ self.far < -RADIUS:
            return self.far
        self.asked = np.vstack([self.asked, unit])
        return -RADIUS * unit


if __name__ == "__main__":
    ra.serve(Resisting)
