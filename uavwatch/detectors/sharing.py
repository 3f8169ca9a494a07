"""Lends one runtime to other processes on this machine, so that their looks share its batches.

Only sizes and pixels cross the socket, and only for a process that was handed the ticket.
"""

import hmac
import json
import secrets
import socket
import socketserver
import struct
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from uavwatch.core.arrays import Array, Image
from uavwatch.core.errors import ModelError
from uavwatch.detectors.detector import Runtime

_LOOPBACK = "127.0.0.1"
_KEY_BYTES = 32
_KEY_SECONDS = 30
_LANES = 3
_LOOK = struct.Struct("4I")
_NOTE = struct.Struct("I")


@dataclass(frozen=True)
class Ticket:
    port: int
    key: bytes


class RuntimeServer(AbstractContextManager["RuntimeServer"]):
    def __init__(self, load: Callable[[], Runtime]) -> None:
        """Returns at once; the first answers wait for `load`."""
        loading = ThreadPoolExecutor(1, "uavwatch-loading")
        self._runtime = loading.submit(load)
        loading.shutdown(wait=False)
        self._server = _Server((_LOOPBACK, 0), lambda connection, *_: self._serve(connection))  # type: ignore[arg-type]
        self.ticket = Ticket(self._server.server_address[1], secrets.token_bytes(_KEY_BYTES))
        threading.Thread(target=self._server.serve_forever, args=(0.05,), name="uavwatch-server", daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, connection: socket.socket) -> None:
        # A worker may end, or die, at any point.
        with suppress(OSError):
            connection.settimeout(_KEY_SECONDS)
            if not hmac.compare_digest(_receive(connection, _KEY_BYTES).tobytes(), self.ticket.key):
                return
            _make_prompt(connection)
            try:
                self._answer(connection, self._runtime.result())
            except ModelError as error:
                _send_note(connection, {"problem": str(error)})
            except (RuntimeError, ValueError) as error:
                cause = str(error).partition("\n")[0].rstrip(".")
                _send_note(connection, {"problem": f"The shared detector failed: {cause}."})

    @staticmethod
    def _answer(connection: socket.socket, runtime: Runtime) -> None:
        _send_note(connection, {name: getattr(runtime, name) for name in ("description", "input_size", "cuda_index")})
        while True:
            height, width, wide, tall = _LOOK.unpack(_receive(connection, _LOOK.size).data)
            scores, shapes = runtime(_receive(connection, height * width * 3).reshape(height, width, 3), (wide, tall))
            _send_note(connection, {"rows": len(scores), "classes": scores.shape[1]})
            connection.sendall(np.hstack([shapes, scores], dtype=np.float32).tobytes())


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads, block_on_close, request_queue_size = True, False, 256


class SharedRuntime:
    lanes = _LANES

    def __init__(self, ticket: Ticket) -> None:
        self._ticket = ticket
        connection, facts = self._connect()
        self._idle = [connection]
        self.description, self.cuda_index = facts["description"], facts["cuda_index"]
        self.input_size = facts["input_size"] and tuple(facts["input_size"])

    def __call__(self, image: Image, size: tuple[int, int]) -> tuple[Array, Array]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection, _ = self._connect()
        try:
            connection.sendall(_LOOK.pack(*image.shape[:2], *size))
            connection.sendall(np.ascontiguousarray(image).data)
            note = _receive_note(connection)
            answer = _receive(connection, 4 * note["rows"] * (4 + note["classes"])).view(np.float32)
        except OSError as error:
            raise ModelError("The shared detector has stopped.") from error
        self._idle.append(connection)
        answer = answer.reshape(note["rows"], -1)
        return answer[:, 4:], answer[:, :4]

    def _connect(self) -> tuple[socket.socket, dict[str, Any]]:
        try:
            connection = socket.create_connection((_LOOPBACK, self._ticket.port))
            _make_prompt(connection)
            connection.sendall(self._ticket.key)
            return connection, _receive_note(connection)
        except OSError as error:
            raise ModelError("The shared detector has stopped.") from error


def _make_prompt(connection: socket.socket) -> None:
    connection.settimeout(None)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _receive(connection: socket.socket, count: int) -> Array:
    """Straight into its array and in one call, since a server with many threads cannot spare the GIL."""
    received = np.empty(count, np.uint8)
    rest = received.data
    while len(rest):
        if not (length := connection.recv_into(rest, len(rest), socket.MSG_WAITALL)):
            raise ConnectionResetError
        rest = rest[length:]
    return received


def _send_note(connection: socket.socket, facts: dict[str, Any]) -> None:
    text = json.dumps(facts).encode()
    connection.sendall(_NOTE.pack(len(text)) + text)


def _receive_note(connection: socket.socket) -> dict[str, Any]:
    facts = json.loads(_receive(connection, *_NOTE.unpack(_receive(connection, _NOTE.size).data)).tobytes())
    if "problem" in facts:
        raise ModelError(facts["problem"])
    return facts
