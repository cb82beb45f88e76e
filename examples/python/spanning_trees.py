"""A domain by oracle: the spanning trees of a complete graph, with a coordinate for each edge."""

import itertools

import numpy as np

import regret_arena as ra

NODES = 12
EDGES = list(itertools.combinations(range(NODES), 2))


class SpanningTrees(ra.Adversary):
    def __init__(self, setup: ra.Setup) -> None:
        self.rng = setup.rng
        self.usual = self.rng.random(len(EDGES))

    def propose(self) -> ra.Proposal:
        # By symmetry, the mean of all trees has the same share of each edge. Two trees may share none.
        ball = ra.Ball(np.full(len(EDGES), 2 / NODES), radius=0)
        diameter = (2 * (NODES - 1)) ** 0.5
        return ra.Proposal(ra.ByOracle(len(EDGES)), lipschitz=len(EDGES) ** 0.5, ball=ball, diameter=diameter)

    def oracle(self, direction: ra.Array) -> ra.Array:
        """Return the cheapest tree, by Kruskal's method."""
        tree, component = np.zeros(len(EDGES)), np.arange(NODES)
        for edge in np.argsort(direction):
            u, v = component[list(EDGES[edge])]
            if u != v:
                tree[edge] = 1
                component[component == u] = v
        return tree

    def loss(self, turn: ra.Turn) -> ra.Loss:
        return ra.Linear((self.usual + self.rng.random(len(EDGES))) / 2)


if __name__ == "__main__":
    ra.serve(SpanningTrees)
