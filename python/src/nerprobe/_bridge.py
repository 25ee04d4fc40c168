"""Talks to the Go core, which runs as a child process. internal/bridge is the other end.

Everything goes through pipes. The child ends when its input does, so it cannot outlive Python, even a killed one.
"""

import atexit
import io
import json
import multiprocessing.util
import os
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, cast

from ._errors import InputError
from ._program import program

Reply = dict[str, Any]

_HEAD = struct.Struct("<3Q")  # of an answer: the number of parts, which is 2, and the size of each


class CoreStoppedError(RuntimeError):
    """The core's process ended before it answered, as when the system runs out of memory."""


def request(task: str, **fields: object) -> bytes:
    return json.dumps({"do": task, **fields}).encode()


class Core:
    """One child process, for one request at a time."""

    def __init__(self, folder: str | None = None) -> None:
        with _state.starting:
            # In a session of its own, it is spared the Ctrl-C that is meant for a notebook's cell.
            self._process = subprocess.Popen(
                [program(), "bridge"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                cwd=folder,
                start_new_session=True,
            )
            self._requests = cast(io.FileIO, self._process.stdin)
            self._replies = cast(io.FileIO, self._process.stdout)
            _state.running.add(self)

    def ask(self, request: bytes, *data: bytes) -> tuple[Reply, bytes]:
        """Takes a request as JSON, and returns the reply and a command's output."""
        head = struct.pack(f"<{len(data) + 2}Q", len(data) + 1, len(request), *map(len, data))
        try:
            self._send(b"".join((head, request, *data)))
            reply, output = self._receive()
        except BaseException as fault:
            self.close()  # half an exchange would spoil the next
            if isinstance(fault, EOFError | BrokenPipeError):
                raise CoreStoppedError(f"nerprobe's core stopped, with status {self._process.returncode}") from None
            raise
        if "error" in reply:
            raise InputError(reply["error"])
        return reply, output

    def _send(self, message: bytes) -> None:
        sent = self._requests.write(message)
        while sent < len(message):
            sent += self._requests.write(memoryview(message)[sent:])

    def _receive(self) -> tuple[Reply, bytes]:
        """A short answer takes one system call, and no buffer, whose lock a fork could copy while it is held."""
        message, size = bytearray(), _HEAD.size
        while len(message) < size:
            if not (block := self._replies.read(1 << 16)):
                raise EOFError
            message += block
            if len(message) >= _HEAD.size:
                _, reply_size, output_size = _HEAD.unpack_from(message)
                size = _HEAD.size + reply_size + output_size
        return json.loads(message[_HEAD.size : size - output_size].decode()), bytes(message[size - output_size :])

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
        self.let_go()

    def let_go(self) -> None:
        """Closes the pipes alone, as a forked child must with its parent's."""
        with _state.starting:
            self._requests.close()
            self._replies.close()
            _state.running.discard(self)
        if self._process.returncode is None:
            self._process.returncode = 0  # or Popen would warn of a process that is not ours to wait for


class _State:
    """What belongs to one Python process, and so is not inherited by a fork."""

    def __init__(self) -> None:
        self.starting = threading.RLock()  # no fork may copy pipes that are not yet listed in running
        self.running: set[Core] = set()
        self.turn = threading.Lock()
        self.shared: Core | None = None


_state = _State()


def ask(request: bytes, *data: bytes) -> Reply:
    """Puts a short task to the one core that stays running, since starting it costs more than most tasks."""
    with _state.turn:
        if _state.shared is not None and _state.shared in _state.running:
            with suppress(CoreStoppedError):  # it may have been killed while it was idle
                return _state.shared.ask(request, *data)[0]
        # multiprocessing's workers, a DataLoader's among them, leave without running atexit.
        multiprocessing.util.Finalize(None, _close_all, exitpriority=0)
        _state.shared = Core()
        return _state.shared.ask(request, *data)[0]


@atexit.register
def _close_all() -> None:
    for core in list(_state.running):
        core.close()


def _start_afresh() -> None:
    global _state
    inherited, _state = _state, _State()
    for core in inherited.running:
        core.let_go()


if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: _state.starting.acquire(),
        after_in_parent=lambda: _state.starting.release(),
        after_in_child=_start_afresh,
    )
