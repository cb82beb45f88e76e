"""Times the best fixed portfolio, in the arena and in CVXPY, on a CSV file of price relatives with a header."""

import json
import math
import statistics
import subprocess
import sys
import time

import cvxpy
import numpy as np


def main(path: str) -> None:
    relatives = np.loadtxt(path, delimiter=",", skiprows=1)
    arena, solver = [], []
    for _ in range(5):
        start = time.perf_counter()
        words = ["arena", "run", "--json", "--in-process", "--learner", "stay", "--adversary", f"portfolio:file={path}"]
        ours = -json.loads(subprocess.check_output(words))["comparator"]["loss"]
        arena.append(time.perf_counter() - start)

        start = time.perf_counter()
        x = cvxpy.Variable(relatives.shape[1], nonneg=True)
        theirs = cvxpy.Problem(cvxpy.Maximize(cvxpy.sum(cvxpy.log(relatives @ x))), [cvxpy.sum(x) == 1]).solve()
        solver.append(time.perf_counter() - start)
        if not math.isclose(ours, theirs, rel_tol=1e-4):
            raise RuntimeError(f"the best log wealth is {ours} in the arena, and {theirs} in CVXPY")
    ratio = statistics.median(a / s for a, s in zip(arena, solver, strict=True))
    print(
        f"| {statistics.median(arena):.3g} s "
        f"| {statistics.median(solver):.3g} s (CVXPY {cvxpy.__version__}) | {ratio:.2g} |"
    )


if __name__ == "__main__":
    main(sys.argv[1])
