"""`python -m regret_arena` is the `arena` command."""

import os
import subprocess
import sys

from ._command import ArenaError, find_arena

try:
    command = [find_arena(), *sys.argv[1:]]
except ArenaError as error:
    sys.exit(str(error))
if sys.platform == "win32":
    sys.exit(subprocess.call(command))
os.execv(command[0], command)
