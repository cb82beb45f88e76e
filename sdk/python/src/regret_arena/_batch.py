"""A batched learner, which plays many matches as rows."""

import collections
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._batch_game import BatchFeedback, BatchGame
from ._codec import Array, Vector, read_vector, unpack
from ._learner import Feedback, GradientFeedback, Hold, Learner, Probe, ValueFeedback, read_arrivals
from ._play import Play, Stream
from ._player import name_of, write_claims
from ._protocol import Message

# What a turn tells a learner: the feedback that has arrived, and any prediction.
Told = tuple[Sequence[Feedback], Array | None]
# What it answers: its actions, the rounds to hold them, and its probes.
Move = tuple[Array, int | None, list[Any]]
# This stands for the predictions of a turn in which only some rows have one.
_SOME_ROWS: Array = np.empty(0)


class MixedRowsError(Exception):
    """A match went differently in its batch than it does alone."""


class Batch(Play):
    """The matches of one instance. A row whose match is over stays, and repeats another's feedback."""

    def __init__(self, learner: type[Learner], lanes: list[int], stream: Stream) -> None:
        super().__init__(learner, lanes, stream)
        self._row_of = {lane: row for row, lane in enumerate(lanes)}
        self._twin: _Twin | None = None

    def _start(self, starts: Sequence[Message]) -> None:
        points = np.array([unpack(start.start) for start in starts])
        seeds = [start.seed for start in starts]
        self._shape, self.dimension = points.shape, starts[0].dimension
        if len(starts) > 1:
            self._twin = _Twin(self._class, starts[0], points[:1], seeds[:1])
        game = BatchGame(starts[0], points, seeds, self)
        game._round_integers(self._class)
        self._learner = self._class(game)
        claims = self._learner.claims()
        for lane in self.lanes:
            accept = self._stream.reply(lane).accept
            accept.SetInParent()
            write_claims(accept.claims, claims)

    def _for_every_row(self, of_lanes: Sequence[Any]) -> list[Any]:
        by_lane = dict(zip(self.lanes, of_lanes, strict=True))
        return [by_lane.get(lane, of_lanes[0]) for lane in self._row_of]

    def _take_turn(self, turns: Sequence[Message]) -> None:
        turns = self._for_every_row(turns)
        told = _read_turns(turns, self.dimension)
        self._write_actions(self._step(told, _read_turns(turns[:1], self.dimension)))

    def locate(self, offsets: Sequence[int], size: int) -> tuple[Any, int]:
        starts = self._for_every_row(offsets)
        if starts == list(range(starts[0], starts[0] + size * len(starts), size)):
            return slice(starts[0], starts[-1] + size), size
        return np.add.outer(starts, np.arange(size)), size

    def take_packed_turn(self, numbers: Array, place: tuple[Any, int]) -> bytes | None:
        turns = numbers[place[0]].reshape(-1, place[1])
        try:
            first = None if self._twin is None else ([_unpack_feedback(turns[:1].copy())], None)
            move = self._step(([_unpack_feedback(turns)], None), first)
            actions, hold, probes = move
            if hold is None and not probes and not self._has_called and len(self.lanes) == len(actions):
                return actions.tobytes()
            self._write_actions(move)
        except (Exception, SystemExit) as error:
            self.fail(error)
        return None

    def _step(self, told: Told, first_row: Told | None) -> Move:
        action, hold, probes = _take_turn(self._learner, told)
        actions = self._as_rows(action, "its action")
        if probes:
            probes = [self._as_rows(probe, "each probe") for probe in probes]
        if self._twin is not None and first_row is not None and not self._twin.follow(first_row, actions[0]):
            self._twin = None
        return actions, hold, probes

    def _as_rows(self, value: Any, what: str) -> Array:
        if np.shape(value) != self._shape:
            found = np.shape(value) or type(value).__name__
            raise ValueError(f"{name_of(self._class)} is batched, so {what} has the shape {self._shape}, not {found}")
        return np.asarray(value, np.float64)

    def _write_actions(self, move: Move) -> None:
        actions, hold, probes = move
        for lane in self.lanes:
            message = self._stream.reply(lane).action
            message.coordinates.values = actions[self._row_of[lane]].tobytes()
            if hold is not None:
                message.hold = hold
            for probe in probes:
                message.probes.add(values=probe[self._row_of[lane]].tobytes())

    def oracle(self, direction: Vector) -> Array:
        directions = self._as_rows(direction, "a direction")
        for lane in self.lanes:
            self._stream.reply(lane).oracle.direction.values = directions[self._row_of[lane]].tobytes()
        return self._call()

    def project(self, x: Array) -> Array:
        for lane in self.lanes:
            self._stream.reply(lane).project.values = x[self._row_of[lane]].tobytes()
        return self._call()

    def separate(self, x: Array) -> None:
        raise TypeError("a batched learner cannot separate, since its matches would be charged each other's calls")

    def _call(self) -> Array:
        answers = self._for_every_row(self._await_answers())
        points = unpack(b"".join(answer.point.values for answer in answers)).reshape(self._shape)
        if self._twin is not None:
            self._twin.answers.append(points[:1].copy())
        return points


def _unpack_feedback(turns: Array) -> Feedback:
    last_round = turns.item(0) - 1
    if turns.shape[1] == 2:
        return ValueFeedback(turns[:, 1], last_round)
    return GradientFeedback(turns[:, 1], np.ascontiguousarray(turns[:, 2:]), last_round)


def _read_turns(turns: Sequence[Message], dimension: int) -> Told:
    by_row = [read_arrivals(turn, dimension) for turn in turns]
    arrivals: list[Feedback] = [BatchFeedback(each) for each in zip(*by_row, strict=True)]
    predicted = [turn.HasField("prediction") for turn in turns]
    if not any(predicted):
        return arrivals, None
    if not all(predicted):
        return arrivals, _SOME_ROWS
    return arrivals, np.array([read_vector(turn.prediction, dimension) for turn in turns])


def _take_turn(learner: Learner, told: Told) -> tuple[Any, int | None, list[Any]]:
    arrivals, prediction = told
    for feedback in arrivals:
        learner.observe(feedback)
    if prediction is not None and type(learner).expect is not Learner.expect:
        if prediction is _SOME_ROWS:
            raise MixedRowsError("only some matches of a batch have predictions, so they are played one at a time")
        learner.expect(prediction)
    action: Any = learner.act()
    hold, probes = None, []
    if isinstance(action, Probe):
        action, probes = action.action, list(action.points)
    if isinstance(action, Hold):
        action, hold = action.action, int(action.rounds)
    return action, hold, probes


class _Twin:
    """Plays the first rounds of a batch's first match alone, to catch a learner that mixes its rows.

    A norm without `axis=-1` does that, and would make every number depend on the batch.
    """

    ROUNDS = 8

    def __init__(self, learner: type[Learner], start: Message, points: Array, seeds: Sequence[int]) -> None:
        # The arena's answers to the batch's calls, which the twin is about to make too.
        self.answers: collections.deque[Array] = collections.deque()
        self._class = learner
        self._game = BatchGame(start, points, seeds, self)
        self._game._round_integers(learner)
        self._start = points[0].copy()
        self._learner: Learner | None = None
        self._rounds = 0

    def oracle(self, direction: Vector) -> Array:
        return self.answers.popleft()

    def project(self, x: Array) -> Array:
        return self.answers.popleft()

    def separate(self, x: Array) -> None:
        raise IndexError

    def follow(self, told: Told, in_batch: Array) -> bool:
        """Play a round, and return whether to play another."""
        in_batch = in_batch.copy()
        try:
            self._learner = self._learner or self._class(self._game)
            alone = np.asarray(_take_turn(self._learner, told)[0], np.float64)[0]
        except IndexError:
            return False  # It made more calls than the batch, so the two cannot be compared.
        self._rounds += 1
        moved = np.abs(alone - self._start).max()
        if np.abs(alone - in_batch).max() > 1e-6 * moved + 1e-12 * np.abs(alone).max():
            raise MixedRowsError(
                f"{name_of(self._class)} mixes its rows: move {self._rounds} of a match differs between a batch and "
                "alone, so its matches are played one at a time. Give each sum and norm axis=-1, keepdims=True, "
                "and draw random numbers from game.rng."
            )
        return self._rounds < self.ROUNDS
