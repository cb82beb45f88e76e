import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from players import Batched, Descent, Opposite, Uneven

import regret_arena as ra

DOMAINS = [f"rotating:domain={domain}" for domain in ("ball", "box", "l1-ball")]
ADVERSARIES = [*DOMAINS, "experts", "assignment", "random-linear", "rectangle", "sign-cube", Uneven, Opposite]


def regrets(learner, adversaries, folder, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        games = ra.tournament(learner, adversaries, **{"horizon": 30, "seeds": 5, "out": folder} | options)
    assert set(games.results.outcome) == {"completed"}
    return list(games.results.regret_lower)


def batched(learner):
    return type("Rows", (learner,), {"batched": True})


def counting(learner, sizes):
    class Counted(learner):
        def observe(self, feedback):
            sizes.add(len(feedback.value))
            super().observe(feedback)

    return Counted


@pytest.mark.parametrize("in_process", [True, False])
def test_rows_give_the_numbers_of_single_matches(tmp_path, in_process):
    options = {"params": {"eta": 0.7}, "in_process": in_process}
    assert regrets(Batched, ADVERSARIES, tmp_path, **options) == regrets(Descent, ADVERSARIES, tmp_path, **options)


@pytest.mark.parametrize("adversary", [Uneven, Opposite, "random-linear"])
def test_one_instance_plays_every_seed(tmp_path, adversary):
    sizes = set()
    regrets(counting(Batched, sizes), adversary, tmp_path, horizon=3000, jobs=1, in_process=False)
    assert sizes == {1, 5}  # The one is the twin that checks the first rounds.


def test_a_served_batch_gives_them_too(tmp_path):
    source = f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); import players\n"
    (tmp_path / "mine.py").write_text(source + "players.ra.serve(players.Batched)")
    served = f"exec:{sys.executable} {tmp_path}/mine.py"
    assert regrets(served, [Uneven, "rectangle"], tmp_path) == regrets(Descent, [Uneven, "rectangle"], tmp_path)


class Noisy(Descent):
    def observe(self, feedback):
        noise = self.game.rng.normal(0, np.abs(feedback.gradient), self.x.shape) + self.game.rng.random(self.x.shape)
        self.x = self.game.project(self.x - 0.1 * noise)


class Holding(Descent):
    def act(self):
        return ra.Hold(self.x, 4)


class Calling(ra.Learner):
    def __init__(self, game):
        self.game, self.x = game, np.asarray(game.centre)

    def act(self):
        return self.x

    def observe(self, feedback):
        self.x = 0.9 * self.x + 0.1 * np.asarray(self.game.oracle(feedback.gradient))


class Bandit(Descent):
    needs_feedback = "bandit"

    def observe(self, feedback):
        self.x = self.game.project(self.x + 0.1 * np.expand_dims(feedback.value, -1) + 0.01)


@pytest.mark.parametrize("learner", [Noisy, Holding, Calling, Bandit])
def test_random_numbers_holds_calls_and_values_go_by_row(tmp_path, learner):
    adversaries = ["random-linear", Uneven]
    assert regrets(batched(learner), adversaries, tmp_path) == regrets(learner, adversaries, tmp_path)


def test_a_row_that_forfeits_leaves_the_others_as_they_were(tmp_path):
    class Reckless(Descent):
        def observe(self, feedback):
            super().observe(feedback)
            self.x = self.x + 9 * (feedback.gradient[..., :1] > 0.97)

    def play(learner):
        games = ra.tournament(learner, Uneven, horizon=60, seeds=12, jobs=1, out=tmp_path)
        return games.results[["outcome", "regret_lower", "fault_round"]]

    assert set(play(Reckless).outcome) == {"completed", "forfeit"}
    assert play(batched(Reckless)).equals(play(Reckless))


def test_a_learner_that_mixes_its_rows_is_caught_and_played_alone(tmp_path):
    class Normalized(Descent):
        def observe(self, feedback):
            self.x = self.game.project(self.x - feedback.gradient / (9 + np.linalg.norm(feedback.gradient)))

    with pytest.warns(UserWarning, match="Rows mixes its rows"):
        games = ra.tournament(batched(Normalized), Uneven, horizon=30, seeds=5, jobs=1, out=tmp_path)
    assert list(games.results.regret_lower) == pytest.approx(regrets(Normalized, Uneven, tmp_path))
    with pytest.warns(UserWarning, match="mixes its rows"):
        assert not ra.check(batched(Normalized)).passed


def test_a_draw_that_is_not_by_row_is_refused():
    class Mine(Batched):
        def act(self):
            return self.x * self.game.rng.random()

    with pytest.raises(ValueError, match="a row for each match"):
        ra.run(Mine, "rotating", 1)


def test_a_batched_hunt_finds_the_same_attack():
    found, single = (ra.hunt(learner, 30, matches=300) for learner in (Batched, Descent))
    assert (found.attack, found.regret) == (single.attack, single.regret)
