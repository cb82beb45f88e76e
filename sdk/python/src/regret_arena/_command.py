"""Finds the arena's program."""

import shutil
import sys
from pathlib import Path

_FOLDER = Path(__file__).parent / "bin"


class ArenaError(RuntimeError):
    """The arena is missing, refused its input, or could not finish."""


def find_arena() -> str:
    """Return the program that the package carries, or else the one on the PATH."""
    carried = _FOLDER / ("arena.exe" if sys.platform == "win32" else "arena")
    found = str(carried) if carried.is_file() else shutil.which("arena")
    if found:
        return found
    note = _FOLDER / "why-missing.txt"
    why = note.read_text(encoding="utf-8").strip() if note.is_file() else "it was installed as editable"
    raise ArenaError(
        f"the arena program is missing. It is not on the PATH, and this package does not carry it: {why}.\n"
        "Install a wheel for this platform, or install Go 1.26 and then this package again, with "
        "pip install --force-reinstall --no-cache-dir. Serving a player with ra.serve needs neither."
    )
