import time

import pytest
from players import Descent

import regret_arena as ra


class Slow(Descent):
    def act(self):
        time.sleep(0.02)
        return super().act()


def test_a_slow_class_is_stopped_after_its_timeouts(tmp_path):
    games = ra.tournament(
        [Slow, "ogd"], "rotating", horizon=500, seeds=4, match_timeout=1, max_timeouts=1, jobs=1, out=tmp_path
    )
    slow = games.results[games.results.learner == "Slow"]
    assert list(slow.fault_kind) == ["timeout"] * 4
    assert list(slow.fault_round > 0) == [True, False, False, False]
    assert list(games.results[games.results.learner == "ogd"].outcome) == ["completed"] * 4


def test_under_a_random_salt_a_failure_stands_until_a_retry(tmp_path):
    marker = tmp_path / "mended"

    class Flaky(Descent):
        def act(self):
            marker.stat()
            return super().act()

    def play(**options):
        return ra.tournament(Flaky, "rotating", horizon=3, salt="random", out=tmp_path / "out", **options)

    with pytest.warns(UserWarning, match="Flaky raised an exception"):
        assert list(play().results.outcome) == ["failed"]
    marker.touch()
    assert list(play().results.outcome) == ["failed"]
    assert list(play(retry=True).results.outcome) == ["completed"]
