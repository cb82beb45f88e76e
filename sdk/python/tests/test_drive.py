import contextlib
import os
import signal
import subprocess
import sys
import textwrap
import time
import traceback
from pathlib import Path

import numpy as np
import pytest
from players import Descent, Opposite

import regret_arena as ra

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_a_class_gives_the_numbers_that_it_does_over_grpc(run):
    result = ra.run(Descent, "rectangle", horizon=2000, claims=["G*D*sqrt(T)"], curve=False)
    served = f"exec:{sys.executable} {EXAMPLES}/python/descent.py"
    over_grpc = run(served, "rectangle", "--claim", "G*D*sqrt(T)", horizon=2000, status=int(not result.passed))
    assert result.to_dict() == over_grpc | {"learner": "Descent"}
    assert result.claims[0].verdict == over_grpc["claims"][0]["verdict"]
    assert result.radius is None


def test_both_players_may_be_classes_with_large_frames():
    class Wide(ra.Adversary):
        def propose(self):
            return ra.Proposal(ra.Box(300_000, -1, 1), 1, sight="current")

        def loss(self, turn):
            return ra.Linear(np.full(300_000, 1e-3))

    assert ra.run(Descent, Wide, 3).loss == pytest.approx(-300_000 * 1e-3 * 3e-5)


@pytest.mark.parametrize(("learner", "adversary"), [(Descent, Opposite), ("blocked", "phase"), ("ogd", "sign-cube")])
def test_the_history_is_what_was_scored(learner, adversary):
    result = ra.run(learner, adversary, 64, history=True, budget=64 if learner == "blocked" else None)
    history = result.history
    assert history.actions.shape == history.gradients.shape == (64, result.dimension)
    assert history.losses.sum() == pytest.approx(result.loss)
    assert np.linalg.norm(history.gradients, axis=1).max() == pytest.approx(result.max_gradient)
    assert history.to_frame().loc[64, "loss"] == history.losses[-1]


def test_a_history_past_the_memory_limit_is_refused():
    with pytest.raises(ra.ArenaError, match="the history would take 37 GiB"):
        ra.run("ogd", "rotating", 1e9, history=True)


def test_the_curve_is_taken_where_it_is_asked_for_and_changes_nothing():
    def play(horizon, **options):
        return ra.run("stay", "linear:slope=[0.3,0.7]", horizon, **options)

    result = play(1000, curve=[11, 999, 17, 5000])
    assert [point.round for point in result.curve] == [11, 17, 999, 1000]
    assert result.curve[1].lower == pytest.approx(play(17).regret.lower)
    assert result.curves.loss.iloc[-1] == result.loss
    assert result.regret == play(1000, curve=False).regret


class Broken(Descent):
    def observe(self, feedback):
        raise KeyError("lost <b>")


@pytest.mark.parametrize("command", [lambda: ra.run(Broken, "rotating", 5), lambda: ra.hunt(Broken, 5)])
def test_an_exception_comes_back_with_its_traceback(command):
    with pytest.raises(KeyError) as caught:
        command()
    assert 'raise KeyError("lost <b>")' in "".join(traceback.format_exception(caught.value))


def test_an_exception_spoils_only_its_own_matches_of_a_tournament(tmp_path):
    with pytest.warns(UserWarning, match="(?s)Broken raised an exception.*in observe"):
        games = ra.tournament([Broken, Descent], "rotating", horizon=5, seeds=2, out=tmp_path)
    assert list(games.results.outcome) == ["failed", "failed", "completed", "completed"]
    assert not games.passed
    assert "lost &lt;b&gt;" in games._repr_html_()


@pytest.mark.parametrize(
    ("command", "error", "message"),
    [
        (lambda: ra.run(Descent, "rectangel", 5), ra.ArenaError, 'did you mean "rectangle"'),
        (lambda: ra.run(Descent, "rotating", 5, sede=1), ra.ArenaError, 'did you mean "--seed"'),
        (lambda: ra.run(Opposite, "rotating", 5), TypeError, "subclass of ra.Learner"),
        (lambda: ra.run(Descent, "rotating", 5, params={"f": len}), TypeError, "close over it"),
        (lambda: ra.tournament(Descent, "rotating", horizonz=[5]), ra.ArenaError, 'did you mean "horizons?"'),
        (lambda: ra.tournament(Descent, "rotating", horizon=5, isolate="match"), ValueError, "exec:"),
        (lambda: ra.hunt("ogd", 5, access="oracle"), ra.ArenaError, "needs open access"),
        (lambda: ra.grid(Descent, eta=[]), ValueError, "a value for each"),
    ],
)
def test_a_mistake_names_its_cause(command, error, message):
    with pytest.raises(error, match=message):
        command()


def test_a_missing_arena_is_explained(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ra.ArenaError, match=r"(?s)not on the PATH.*install Go"):
        ra.run(Descent, "rotating", 5)


def test_a_grid_has_a_column_and_a_line_for_its_parameter(tmp_path):
    learners = [ra.grid(Descent, eta=np.array([0.01, 0.1])), ra.grid("ogd", eta=[0.01, 0.1])]
    games = ra.tournament(learners, ["rotating", Opposite], horizons=[50], seeds=2, curve=[7], out=tmp_path)
    regrets = games.results.set_index(["learner", "adversary", "seed"]).regret_lower
    assert list(regrets["Descent:eta=0.1"]) == pytest.approx(list(regrets["ogd:eta=0.1"]))
    assert set(games.results.eta) == {0.01, 0.1}
    assert set(games.curves["round"]) == {7, 50}
    assert games.report.is_file()
    assert [line.get_label() for line in games.plot(x="eta", adversary="rotating").lines] == ["Descent", "ogd"]
    assert len(games.plot().lines) == 8


def test_a_hunt_refutes_a_claim_and_its_attack_replays(tmp_path):
    found = ra.hunt(Descent, horizon=50, claims=["G*D*sqrt(T)"], matches=300, out=tmp_path / "a, b.yaml")
    assert found.claims[0].verdict == "refuted"
    result = ra.run(Descent, found.adversary, 50, claims="G*D*sqrt(T)")
    assert result.regret.lower == found.regret.lower
    assert list(found.plot().lines[0].get_xdata()) == [50, 200, 800]
    assert result.plot().lines[0].get_ydata()[-1] == result.regret.lower


def test_check_passes_an_honest_player_and_fails_one_that_leaks():
    class Leaky(Descent):
        matches = 0

        def __init__(self, game):
            super().__init__(game)
            Leaky.matches += 1
            self.eta = 0.01 * Leaky.matches

    assert ra.check(Descent).passed
    assert ra.check(Opposite).passed
    assert list(ra.check(Leaky).to_frame().query("status == 'fail'").name) == ["the same seed gives the same play"]


def test_a_class_has_a_clock_only_if_it_is_given_one():
    class Slow(Descent):
        def act(self):
            time.sleep(0.4)
            return self.x

    assert ra.run(Slow, "rotating", 2, move_timeout=0.05).fault.kind == "timeout"


def test_long_work_shows_progress(capsys):
    class Slow(Descent):
        def act(self):
            time.sleep(0.01)
            return self.x

    ra.run(Slow, "rotating", 150)
    assert "rounds/s" in capsys.readouterr().err


def script(tmp_path, source):
    path = tmp_path / "script.py"
    path.write_text("import regret_arena as ra\n" + textwrap.dedent(source))
    return [sys.executable, path]


def test_breakpoint_stops_inside_the_learner(tmp_path):
    source = """
        class Mine(ra.Learner):
            def act(self):
                secret = 6 * 7
                breakpoint()
                return self.game.start
        print(ra.run(Mine, "rotating", 1).outcome)
    """
    done = subprocess.run(script(tmp_path, source), input="p secret\nc\n", capture_output=True, text=True, check=True)
    assert "42" in done.stdout
    assert "completed" in done.stdout


def processes_with(marker):
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if marker.encode() in path.read_bytes():
                found.append(path.parent.name)
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("command", ["run(Mine, 'rotating', 1e9", "tournament([Mine, 'ogd'], 'rotating', horizon=1e9"])
def test_no_child_outlives_an_interruption(tmp_path, ending, command):
    source = f"""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        class Mine(ra.Learner):
            def __init__(self, game):
                self.game = game
                print("playing", flush=True)
            def act(self):
                return self.game.start
        try:
            ra.{command}, in_process=False, progress=False)
        except KeyboardInterrupt:
            print(ra.run("stay", "rotating", 1).outcome)
    """
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(script(tmp_path, source), stdout=subprocess.PIPE, text=True, env=environment) as python:
        assert python.stdout.readline() == "playing\n"
        assert len(processes_with(f"TMPDIR={tmp_path}")) >= 3
        python.send_signal(ending)
        assert python.stdout.read() == ("completed\n" if ending == signal.SIGINT else "")
    deadline = time.monotonic() + 30
    while processes_with(f"TMPDIR={tmp_path}") and time.monotonic() < deadline:
        time.sleep(0.05)
    assert processes_with(f"TMPDIR={tmp_path}") == []


def step(game, x, gradient):
    return game.project(x - 0.1 * gradient)


def test_projecting_in_a_helper_is_a_skip_under_oracle_access(tmp_path, arena):
    class Mine(Descent):
        def observe(self, feedback):
            self.x = step(self.game, self.x, feedback.gradient)

    result = ra.run(Mine, "rotating", 10, access="oracle", transcript=tmp_path / "t")
    assert (result.outcome, result.skip.side) == ("skipped", "learner")
    arena("verify", tmp_path / "t")
    assert ra.check(Mine).passed


def playing(space, loss):
    class Mine(ra.Adversary):
        def propose(self):
            return ra.Proposal(space, 10)

        def loss(self, turn):
            return loss()

    return Mine


class Quartic(ra.Loss):
    def __init__(self):
        self.power = 4


class Exponential(ra.Linear):
    def __call__(self, x):
        return np.exp(super().__call__(x))


class Ellipsoid(ra.Domain):
    pass


@pytest.mark.parametrize(
    ("space", "loss", "offered"),
    [
        (ra.Box(1, 0, 1), Quartic, "Huber"),
        (ra.Box(1, 0, 1), lambda: 2 * Exponential([1]), "Huber"),
        (Ellipsoid(), ra.Loss, "Hull"),
    ],
)
def test_a_subclass_with_its_own_mathematics_is_refused(space, loss, offered):
    with pytest.raises(TypeError, match=f"own mathematics, which is not supported.*{offered}"):
        ra.run("stay", playing(space, loss), 1)


def test_the_huber_loss_is_certified_and_reaches_a_learner():
    seen = []

    class Reader(Descent):
        needs_feedback = "full"

        def observe(self, feedback):
            seen.extend([feedback.loss([0.5]), *feedback.loss.gradient([0.5]), feedback.loss([-1])])

    # The sum is least at x = 0.25, where it is 1/32 + 0.25·(3.75 - 0.125).
    loss = ra.Huber([1]) + ra.Huber([1], -4, delta=0.25)
    result = ra.run(Reader, playing(ra.Box(1, -1, 1), lambda: loss), 2)
    assert result.comparator.loss == pytest.approx(2 * (1 / 32 + 0.25 * 3.625), abs=1e-8)
    assert seen == [0.125 + 0.25 * 3.375, 0.25, 0.5 + 0.25 * 4.875]
