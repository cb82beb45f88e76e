import pytest

import regret_arena as ra

optax = pytest.importorskip("optax")
learner = pytest.importorskip("regret_arena.optax").learner


def test_sgd_is_gradient_descent_in_doubles():
    for sgd, params in ((learner(optax.sgd(0.01)), {}), (learner(optax.sgd), {"learning_rate": 0.01})):
        assert ra.run(sgd, "rectangle", 1000, params=params).regret.lower == pytest.approx(54.22629994, rel=1e-9)
    assert pytest.importorskip("jax").numpy.ones(1).dtype == "float32"


def test_one_that_keeps_its_iterate_is_reduced_and_learns():
    cocob = learner(optax.contrib.cocob)
    assert cocob.__name__ == "Constrained"
    assert learner(optax.adam, learning_rate=0.1).__name__ != "Constrained"
    assert ra.run(cocob, "quadratic", 300).loss < ra.run("stay", "quadratic", 300).loss / 2


def test_a_line_search_is_refused():
    with pytest.raises(RuntimeError, match="linesearch=None"):
        ra.run(learner(optax.lbfgs), "quadratic", 5)


def test_stored_matches_follow_the_optimizers_settings(tmp_path):
    def play(rate):
        return repr(ra.tournament(learner(optax.adam(rate)), "rotating", horizon=3, out=tmp_path)).split(";")[0]

    assert [play(0.1), play(0.1), play(0.2)] == ["Played 1 match", "Played 0 matches", "Played 1 match"]
