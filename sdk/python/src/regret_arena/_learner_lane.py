"""Runs a learner as a greenlet, so that its calls to the arena block while other lanes go on."""

import inspect
import warnings
from collections.abc import Iterator
from types import CodeType

import greenlet

from ._codec import Array, Vector, pack, unpack, write_vector
from ._learner import Action, Change, Feedback, Game, Hold, Learner
from ._player import write_claims, write_error, write_info
from ._points import Handle, Point, convex_weights, write_mixture
from ._protocol import Message, enum_number


def describe_learner(response: Message, learner: type[Learner]) -> None:
    info = response.learners.add(needs_feedback=enum_number("FeedbackKind", learner.needs_feedback))
    write_info(info.player, learner)
    info.player.capabilities.append("huber")
    info.needs_domain, info.needs_geometry, response.features.sparse = (
        _needs_domain(learner),
        learner.needs_geometry,
        True,
    )


def _needs_domain(learner: type[Learner]) -> bool:
    if learner.needs_domain is not None:
        return learner.needs_domain
    names = {name for _, method in inspect.getmembers(learner, inspect.isfunction) for name in _names(method.__code__)}
    return "project" in names and "oracle" not in names


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


class LearnerLane:
    """One match of a learner."""

    def __init__(self, learner: type[Learner]) -> None:
        self._class = learner
        self._stream, self._play = greenlet.getcurrent(), greenlet.greenlet(self._run)
        self._request: Message = None
        self._reply: Message = None
        self._released: list[int] = []
        self._last_handle = 0

    def answer(self, request: Message, reply: Message, sharers: int) -> None:
        """Run the learner until it has written its reply."""
        self._request, self._reply = request, reply
        self._play.switch()

    def close(self) -> None:
        self._play.throw()

    def _run(self) -> None:
        starting = True
        try:
            game = Game(self._request.start, self)
            game._round_integers(self._class)
            learner = self._class(game)
            self._reply.accept.SetInParent()
            write_claims(self._reply.accept.claims, learner.claims())
            starting = False
            while True:
                self._stream.switch()
                turn = self._request.turn
                if turn.round > 1:
                    learner.observe(Feedback(turn.feedback, game.dimension))
                self._write_action(learner.act())
        except (Exception, SystemExit) as error:
            write_error(self._reply, error, starting=starting)

    def _write_action(self, action: Action) -> None:
        message = self._reply.action
        if isinstance(action, Hold):
            message.hold, action = int(action.rounds), action.action
        if self._released:
            self._release()
        if action is None:
            raise TypeError(f"{self._class.__name__}.act returned None, in place of a point")
        if isinstance(action, Point):
            self._write_point(message, action)
        elif isinstance(action, Change):
            write_vector(message.change, action)
        else:
            message.coordinates.values = pack(action)

    def _write_point(self, message: Message, point: Point) -> None:
        weights = convex_weights(point)
        if weights is None:
            warnings.warn("an action is not a convex combination of points, so it proves nothing", stacklevel=1)
            message.coordinates.values = pack(point)
            return
        write_mixture(message.mixture, weights)
        if len(weights) > 1:
            # From now on the point is one handle, so a long run of steps stays cheap.
            handle = self._new_handle()
            message.mixture.keep_as, point._weights = handle.number, {handle: 1.0}

    def _release(self) -> None:
        # The arena releases before it reads the rest of a reply, so this must come before a mixture frees its parts.
        while self._released:
            self._reply.release.append(self._released.pop())

    def _new_handle(self) -> Handle:
        self._last_handle += 1
        return Handle(self._last_handle, self._released)

    def _call(self) -> Array:
        if greenlet.getcurrent() is not self._play:
            raise RuntimeError("a game may be called only from its own learner's methods, on their thread")
        self._stream.switch()
        return unpack(self._request.point.values)

    def oracle(self, direction: Vector) -> Point:
        write_vector(self._reply.oracle.direction, direction)
        self._release()
        handle = self._new_handle()
        self._reply.oracle.keep_as = handle.number
        return Point(self._call(), {handle: 1.0})

    def project(self, x: Array) -> Array:
        self._reply.project.values = pack(x)
        return self._call()
