"""Games on which release 0.1.0 gave a wrong number or verdict."""

import numpy as np

import regret_arena as ra

PROPOSALS = {
    "constant": ra.Proposal(ra.Box(1, -1, 1), 1),
    "far": ra.Proposal(ra.Ball(np.full(3, 1e12), 1), 1),
    "small": ra.Proposal(ra.Ball(np.zeros(3), 1e-6), 1e-6),
    "lying": ra.Proposal(ra.Simplex(1000), 1e6, loss_bound=1),
}


class Misjudged(ra.Adversary):
    def propose(self):
        return PROPOSALS[self.setup.params["kind"]]

    def loss(self, turn):
        slope = self.setup.rng.normal(size=3) + 0.5
        slope /= np.linalg.norm(slope)
        return {
            "constant": ra.Linear([1.0], 1e17),
            "far": ra.Linear(slope),
            "small": ra.Absolute(1e-6 * slope, 3e-13 * self.setup.rng.normal()),
            "lying": ra.Linear(ra.Sparse([7], [-1e6])) if turn.round == 1 else ra.Loss(),
        }[self.setup.params["kind"]]


ra.serve(Misjudged)
