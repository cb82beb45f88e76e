"""The tests play real matches, through the arena command on the PATH."""

import itertools
import json
import shlex
import subprocess
import sys
import textwrap

import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture
def player(tmp_path):
    """Write a class called Mine to a file, and return it as the arena takes it."""
    numbers = itertools.count()

    def write(source):
        path = tmp_path / f"player{next(numbers)}.py"
        path.write_text(f"import numpy as np\nimport regret_arena as ra\n{textwrap.dedent(source)}\nra.serve(Mine)\n")
        return "exec:" + shlex.join([sys.executable, str(path)])

    return write


@pytest.fixture
def arena():
    def command(*args, status=0, stdin=""):
        done = subprocess.run(
            ["arena", *map(str, args)], input=stdin, capture_output=True, text=True, timeout=300, check=False
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return command


@pytest.fixture
def run(arena):
    def play(learner, adversary, *flags, horizon=20, status=0):
        args = ["--learner", learner, "--adversary", adversary, "--horizon", horizon, "--in-process"]
        return json.loads(arena("run", "--json", *args, *flags, status=status).stdout)

    return play
