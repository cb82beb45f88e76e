"""An adaptive adversary that gives every learner regret of at least GD√T/2."""

import numpy as np

import regret_arena as ra


class Sideways(ra.Adversary):
    """Plays a unit slope at right angles to both the action and the sum of its slopes so far.

    The learner then loses nothing, while that sum grows to the length √T, which
    the best fixed point of the unit ball collects.
    """

    def __init__(self, setup: ra.Setup) -> None:
        self.setup, self.total = setup, np.zeros(3)

    def propose(self) -> ra.Proposal:
        floor = ra.Claim("sideways floor", (1 - 1e-9) * self.setup.horizon**0.5)
        return ra.Proposal(ra.Ball(np.zeros(3), radius=1), lipschitz=1, sight="current", floors=[floor])

    def loss(self, turn: ra.Turn) -> ra.Loss:
        slope = np.linalg.svd(np.array([turn.action, self.total]))[2][-1]
        self.total += slope
        return ra.Linear(slope)


ra.serve(Sideways)
