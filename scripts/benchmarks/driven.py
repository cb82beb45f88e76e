"""The README's learner, driven from Python. As a program, it serves the batched one."""

import tempfile

import regret_arena as ra


class Descent(ra.Learner):
    def __init__(self, game: ra.Game) -> None:
        self.game = game
        self.x: ra.Array = game.start

    def act(self) -> ra.Array:
        return self.x

    def observe(self, feedback: ra.Feedback) -> None:
        self.x = self.game.project(self.x - 0.01 * feedback.gradient)


class Batched(Descent):
    batched = True


def one_match(adversary: str, rounds: int) -> float:
    return ra.run(Descent, adversary, rounds, progress=False).loss


def many_matches(seeds: int, rounds: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return ra.tournament(Batched, "rectangle", horizon=rounds, seeds=seeds, out=folder, progress=False).passed


def hunt(learner: type[ra.Learner] | str, rounds: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return ra.hunt(learner, rounds, out=f"{folder}/attack.yaml", progress=False).best_regret


def scorecard() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return ra.scorecard(Batched, out=folder, progress=False).passed


if __name__ == "__main__":
    ra.serve(Batched)
