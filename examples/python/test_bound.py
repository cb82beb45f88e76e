"""A gate for CI: pytest fails if the learner breaks the protocol, or an attack breaks its bound."""

from typing import ClassVar

import regret_arena as ra

BOUND = "G*D*sqrt(T)"


class Descent(ra.Learner):
    batched = True
    parameters: ClassVar = {"eta": "D/(G*sqrt(T))"}

    def __init__(self, game: ra.Game) -> None:
        self.game = game
        self.x: ra.Array = game.start

    def act(self) -> ra.Array:
        return self.x

    def observe(self, feedback: ra.Feedback) -> None:
        self.x = self.game.project(self.x - self.game.params["eta"] * feedback.gradient)


def test_it_keeps_to_the_protocol() -> None:
    checked = ra.check(Descent)
    assert checked.passed, checked


def test_the_bound_holds_against_the_classic_attacks() -> None:
    games = ra.tournament(Descent, ["rotating", "rademacher", "quadratic"], horizons=[100, 1000], seeds=5, claims=BOUND)
    assert games.passed, games


def test_a_hunt_does_not_refute_the_bound() -> None:
    found = ra.hunt(Descent, horizon=100, claims=BOUND, matches=1000)
    assert found.passed, found
