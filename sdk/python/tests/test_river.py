import pytest

import regret_arena as ra

optim = pytest.importorskip("river.optim")
learner = pytest.importorskip("regret_arena.river").learner


@pytest.mark.parametrize("sgd", [learner(optim.SGD), learner(optim.SGD(1))])
def test_sgd_is_gradient_descent(sgd):
    assert ra.run(sgd, "rectangle", 1000, params={"lr": 0.01}).regret.lower == pytest.approx(54.22629994, rel=1e-9)


class Turning(ra.Adversary):
    def propose(self):
        return ra.Proposal(ra.Box(1, -1, 1), 1)

    def loss(self, turn):
        return ra.Run(ra.Linear([1 if turn.round == 1 else -1]), self.setup.horizon // 2)


def test_ftrl_follows_a_turn_only_under_the_reduction():
    def loss(**options):
        return ra.run(learner(optim.FTRLProximal, alpha=1, l1=0, l2=0, **options), Turning, 2000).loss

    assert loss() < -1800
    assert loss(constraint="project") > -1000
