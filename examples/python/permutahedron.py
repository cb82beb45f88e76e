"""A domain by oracle: the rankings of n items. It has n! vertices, and its oracle is a sort."""

from typing import ClassVar

import numpy as np

import regret_arena as ra


class Permutahedron(ra.Adversary):
    parameters: ClassVar = {"size": ra.Parameter(50, kind="integer", range="[2, inf)")}

    def __init__(self, setup: ra.Setup) -> None:
        self.rng, self.n = setup.rng, setup.params["size"]
        self.usual = self.rng.random(self.n)

    def propose(self) -> ra.Proposal:
        n = self.n
        # The set is flat, so its ball is one point. The farthest from a ranking is its reverse.
        ball = ra.Ball(np.full(n, (n + 1) / 2), radius=0)
        return ra.Proposal(ra.ByOracle(n), lipschitz=n**0.5, ball=ball, diameter=(n * (n * n - 1) / 3) ** 0.5)

    def oracle(self, direction: ra.Array) -> ra.Array:
        ranks = np.empty(self.n)
        ranks[np.argsort(-direction)] = np.arange(1, self.n + 1)
        return ranks

    def loss(self, turn: ra.Turn) -> ra.Loss:
        return ra.Linear((self.usual + self.rng.random(self.n)) / 2)


if __name__ == "__main__":
    ra.serve(Permutahedron)
