"""The baselines in NumPy: gradient descent against the steered rectangle on the polar map."""

import numpy as np

LOWER, UPPER = np.array([0, np.pi / 6]), np.array([np.log(3), np.pi / 3])
# Each edge's end, and its direction.
ENDS = np.array([[1.4, 0.9], [1.4, 1.4], [0.9, 1.4], [0.9, 0.9]])
WAYS = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])
START = np.array([np.log(0.9 * np.sqrt(2)), np.pi / 4])


def one_match(rounds: int, eta: float) -> float:
    """Return the learner's total loss."""
    x, edge, loss, slopes = START, 0, 0.0, np.zeros(2)
    for _ in range(rounds):
        z = np.exp(x[0]) * np.array([np.cos(x[1]), np.sin(x[1])])
        while (z - ENDS[edge]) @ WAYS[edge] >= 0:
            edge = (edge + 1) % 4
        v = ENDS[edge] - z
        slope = -v / np.linalg.norm(v) / (z @ z)
        loss += slope @ z
        slopes += slope
        jacobian = np.array([[z[0], -z[1]], [z[1], z[0]]])
        x = np.clip(x - eta * (jacobian.T @ slope), LOWER, UPPER)
    return float(loss)


def many_matches(matches: int, rounds: int, eta: float) -> float:
    """Return the mean total loss of matches that are played side by side."""
    x, edge = np.tile(START, (matches, 1)), np.zeros(matches, int)
    loss, slopes = np.zeros(matches), np.zeros((matches, 2))
    for _ in range(rounds):
        z = np.exp(x[:, :1]) * np.stack([np.cos(x[:, 1]), np.sin(x[:, 1])], axis=1)
        edge = (edge + (((z - ENDS[edge]) * WAYS[edge]).sum(1) >= 0)) % 4
        v = ENDS[edge] - z
        slope = -v / (np.linalg.norm(v, axis=1) * (z * z).sum(1))[:, None]
        value = (slope * z).sum(1)
        loss += value
        slopes += slope
        x = np.clip(x - eta * np.stack([value, z[:, 0] * slope[:, 1] - z[:, 1] * slope[:, 0]], axis=1), LOWER, UPPER)
    return float(loss.mean())


def wide_match(dimension: int, rounds: int, eta: float) -> float:
    """Return the total loss on slopes of random signs and of length 1, in the cube."""
    random, x = np.random.default_rng(0), np.zeros(dimension)
    loss, slopes = 0.0, np.zeros(dimension)
    for _ in range(rounds):
        slope = (2.0 * random.integers(0, 2, dimension, dtype=bool) - 1) / np.sqrt(dimension)
        loss += slope @ x
        slopes += slope
        x = np.clip(x - eta * slope, -1, 1)
    return float(loss)
