import itertools
import runpy
from pathlib import Path

import numpy as np
import pytest
from players import Descent

import regret_arena as ra

EXAMPLES = Path(__file__).parents[3] / "examples/python"


def example(file, name):
    return runpy.run_path(str(EXAMPLES / file))[name]


@pytest.mark.parametrize(("learner", "access"), [("ofw:plain=true", "oracle"), (Descent, "open")])
def test_the_permutahedron_by_sorting_is_the_one_by_its_vertices(learner, access):
    by_oracle = example("permutahedron.py", "Permutahedron")

    class Listed(by_oracle):
        def propose(self):
            proposal = super().propose()
            proposal.space = ra.Hull(list(itertools.permutations(range(1, 5))))
            return proposal

    asked, listed = (ra.run(learner, a, 300, adversary_params={"size": 4}, access=access) for a in (by_oracle, Listed))
    assert asked.regret.lower == pytest.approx(listed.regret.lower, rel=1e-9)
    assert asked.oracle == listed.oracle


def test_the_best_spanning_tree_is_a_tree():
    result = ra.run("ofw", example("spanning_trees.py", "SpanningTrees"), 200, budget="T")
    assert sorted(result.comparator.point) == [0] * 55 + [1] * 11
    assert (result.claims[0].verdict, result.oracle.calls) == ("held", 199)


def test_a_resisting_oracle_makes_its_domain_to_suit_the_learner():
    def reach(learner):
        result = ra.run(learner, example("resisting.py", "Resisting"), 100, access="oracle")
        return np.linalg.norm(result.comparator.point)

    assert reach("stay") == pytest.approx(0.9)
    assert reach("ofw") < 0.11


class Separating(ra.Learner):
    def __init__(self, game):
        self.game, self.x = game, game.start

    def act(self):
        return self.x

    def observe(self, feedback):
        game = self.game
        self.x = self.x - game.radius / (2 * game.lipschitz * game.horizon**0.5) * feedback.gradient
        while plane := game.separate(self.x):
            assert plane.normal @ self.x > plane.offset
            self.x = self.x - 4 / game.horizon**0.5 * game.radius * plane.normal


def test_a_learner_separates_as_the_built_in_one_does():
    mine, built_in = (
        ra.run(each, "rotating:domain=box", 400, access="separation") for each in (Separating, "separation-ogd")
    )
    assert mine.regret.lower == pytest.approx(built_in.regret.lower)
    assert mine.oracle == built_in.oracle
    assert ra.run(Separating, "rotating:domain=box", 400, access="separation", budget=100).fault.kind == "total_budget"


def test_a_call_that_the_access_lacks_is_a_skip():
    class Asking(Descent):
        def observe(self, feedback):
            self.x = self.game.oracle(feedback.gradient)

    assert ra.run(Separating, "rotating", 5, access="oracle").outcome == "skipped"
    assert ra.run(Asking, "rotating", 5, access="separation").outcome == "skipped"
