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

from ._adversary import Adversary
from ._learner import Learner
from ._player import name_of
from ._service import Service
from ._version import version_on_disk

_OPTIONS = [("grpc.max_receive_message_length", 256 << 20), ("grpc.so_reuseport", 0), ("grpc.http2.bdp_probe", 0)]
_MAX_STREAMS = 1024


def serve(*players: type[Learner] | type[Adversary], lanes: int = 256, args: Sequence[str] | None = None) -> None:
    """Serve classes of players until the program is stopped.

    Matches take turns within one process, so they must share no state. If they
    have to, as with a global random seed, pass lanes=1.

    `args` defaults to the command line, where it reads --listen, --tls-cert,
    --tls-key, --tls-client-ca and --insecure, and leaves the rest alone.
    """
    import grpc  # It is slow to import, and only a server needs it.

    if not players or not all(isinstance(p, type) and issubclass(p, Learner | Adversary) for p in players):
        raise TypeError("serve takes subclasses of Learner or Adversary: the classes themselves, not instances")
    flags, launched = _parse(args), os.environ.get("ARENA_LISTEN")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # A crash report needs the last lines.

    server = grpc.server(ThreadPoolExecutor(_MAX_STREAMS), options=_OPTIONS)
    roles = {base.__name__: [p for p in players if issubclass(p, base)] for base in (Learner, Adversary)}
    server.add_generic_rpc_handlers(
        [_handler(Service(classes, lanes, version_on_disk)) for classes in roles.values() if classes]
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
    import grpc

    if not (flags.tls_client_ca or flags.insecure or _is_local(address)):
        sys.exit(f"not listening at {address}: other machines could reach it. Give --tls-client-ca, or else --insecure")
    if flags.tls_cert:
        clients = flags.tls_client_ca.read_bytes() if flags.tls_client_ca else None
        identity = [(flags.tls_key.read_bytes(), flags.tls_cert.read_bytes())]
        port = server.add_secure_port(address, grpc.ssl_server_credentials(identity, clients, clients is not None))
    else:
        port = server.add_insecure_port(address)
    return f"[{address}]" if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"


def _handler(service: Service) -> Any:
    import grpc

    def play(frames: Iterator[bytes], context: Any) -> Iterator[bytes]:
        with contextlib.closing(service.open()) as stream:
            for frame in frames:
                yield stream.answer(frame)

    methods = {
        "Describe": grpc.unary_unary_rpc_method_handler(lambda *_: service.description),
        "Play": grpc.stream_stream_rpc_method_handler(play),
    }
    return grpc.method_handlers_generic_handler("arena.v1." + service.role, methods)
