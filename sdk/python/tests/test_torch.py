import pytest

torch = pytest.importorskip("torch")


def optimizer(player, arguments):
    return player(f"import torch, regret_arena.torch\nMine = regret_arena.torch.learner(torch.optim.{arguments})")


def test_sgd_is_gradient_descent(player, run):
    result = run(optimizer(player, "SGD, lr=1"), "rectangle", "--param", "lr=0.01", horizon=10_000)
    assert result["regret"]["lower"] == pytest.approx(545.9931429, rel=1e-9)


@pytest.mark.parametrize("arguments", ["Adam, lr=0.1", "SparseAdam, lr=0.1", "LBFGS, max_iter=1", "Adagrad, lr=0.5"])
def test_other_optimizers_learn(player, run, arguments):
    assert (
        run(optimizer(player, arguments), "quadratic", horizon=200)["loss"]
        < run("stay", "quadratic", horizon=200)["loss"] / 5
    )
