"""These tests hold the checkout to one release. scripts/test-released builds it, and runs them."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def release():
    """The release's source, with its programs in bin/ and its Python SDK in venv/."""
    return Path(os.environ["ARENA_RELEASE"])


@pytest.fixture
def command():
    """Run a command that must exit with one of these statuses, and return its output."""

    def run(*words, statuses=(0,), cwd=None):
        done = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True, timeout=900, check=False)
        assert done.returncode in statuses, f"{words}\n{done.stdout}{done.stderr}"
        return done.stdout

    return run
