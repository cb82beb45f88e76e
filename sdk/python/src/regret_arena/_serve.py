"""The gRPC server."""

import argparse
import contextlib
import io
import ipaddress
import os
import socket
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc

from ._adversary import Adversary, AdversaryLane, describe_adversary
from ._learner import Learner
from ._learner_lane import LearnerLane, describe_learner
from ._player import name_of
from ._protocol import Message, message_class

_OPTIONS = [("grpc.max_receive_message_length", 256 << 20), ("grpc.so_reuseport", 0), ("grpc.http2.bdp_probe", 0)]
_MAX_STREAMS = 1024


def serve(*players: type[Learner] | type[Adversary], lanes: int = 256, args: Sequence[str] | None = None) -> None:
    """Serve classes of players until the program is stopped.

    Matches take turns within one process, so they must share no state. If they
    have to, as with a global random seed, pass lanes=1.

    `args` defaults to the command line, where it reads --listen, --tls-cert,
    --tls-key, --tls-client-ca and --insecure, and leaves the rest alone.
    """
    if not players or not all(isinstance(p, type) and issubclass(p, Learner | Adversary) for p in players):
        raise TypeError("serve takes subclasses of Learner or Adversary: the classes themselves, not instances")
    flags, launched = _parse(args), os.environ.get("ARENA_LISTEN")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # A crash report needs the last lines.

    server = grpc.server(ThreadPoolExecutor(_MAX_STREAMS), options=_OPTIONS)
    roles = {base.__name__: [p for p in players if issubclass(p, base)] for base in (Learner, Adversary)}
    server.add_generic_rpc_handlers(
        [_Service(role, classes, lanes).handler() for role, classes in roles.items() if classes]
    )
    address = _listen(server, flags.listen or launched or "127.0.0.1:0", flags)
    server.start()
    if flags.listen or not launched:
        for role, classes in roles.items():
            for player in classes:
                print(f"serving; give the arena --{role.lower()} 'grpc://{address}/{name_of(player)}'")
    with contextlib.suppress(KeyboardInterrupt):
        server.wait_for_termination()
    server.stop(None)


def _parse(args: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--listen")
    for name in ("--tls-cert", "--tls-key", "--tls-client-ca"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--insecure", action="store_true")
    flags = parser.parse_known_args(args)[0]
    if bool(flags.tls_cert) != bool(flags.tls_key) or (flags.tls_client_ca and not flags.tls_cert):
        parser.error("TLS needs both --tls-cert and --tls-key")
    return flags


def _is_local(address: str) -> bool:
    if address.startswith("unix:"):
        return True
    host = address.rpartition(":")[0].strip("[]")
    return bool(host) and all(ipaddress.ip_address(found[4][0]).is_loopback for found in socket.getaddrinfo(host, None))


def _listen(server: Any, address: str, flags: argparse.Namespace) -> str:
    """Listen, and return the address as the arena takes it."""
    if not (flags.tls_client_ca or flags.insecure or _is_local(address)):
        sys.exit(f"not listening at {address}: other machines could reach it. Give --tls-client-ca, or else --insecure")
    if flags.tls_cert:
        clients = flags.tls_client_ca.read_bytes() if flags.tls_client_ca else None
        identity = [(flags.tls_key.read_bytes(), flags.tls_cert.read_bytes())]
        port = server.add_secure_port(address, grpc.ssl_server_credentials(identity, clients, clients is not None))
    else:
        port = server.add_insecure_port(address)
    return f"[{address}]" if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"


class _Service:
    """The Learner or the Adversary service."""

    def __init__(self, role: str, classes: Sequence[Any], lanes: int) -> None:
        self._role, self._classes = role, {name_of(player): player for player in classes}
        self._lane: Any = LearnerLane if role == "Learner" else AdversaryLane
        describe: Any = describe_learner if role == "Learner" else describe_adversary
        self._description = message_class(role + "DescribeResponse")(features={"lanes": lanes})
        for player in classes:
            describe(self._description, player)

    def handler(self) -> Any:
        methods = {
            "Describe": grpc.unary_unary_rpc_method_handler(lambda *_: self._description.SerializeToString()),
            "Play": grpc.stream_stream_rpc_method_handler(self._play),
        }
        return grpc.method_handlers_generic_handler("arena.v1." + self._role, methods)

    def _play(self, frames: Iterator[bytes], context: Any) -> Iterator[bytes]:
        request_class, response_class = (message_class(self._role + name) for name in ("PlayRequest", "PlayResponse"))
        lanes: dict[int, Any] = {}
        try:
            for data in frames:
                yield self._answer(request_class.FromString(data), response_class(), lanes)
        finally:
            for lane in lanes.values():
                lane.close()

    def _answer(self, frame: Message, response: Message, lanes: dict[int, Any]) -> bytes:
        for ended in lanes.keys() & frame.ended:
            lanes.pop(ended).close()
        add_reply, sharers = response.replies.add, len(frame.requests)
        for request in frame.requests:
            number = request.lane
            if number not in lanes:
                lanes[number] = self._lane(self._classes[request.start.name])
            lanes[number].answer(request, add_reply(lane=number), sharers)
        return bytes(response.SerializeToString())
