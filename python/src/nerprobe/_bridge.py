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
from collections.abc import Mapping
from typing import Any, cast

from ._errors import InputError
from ._program import program

Reply = dict[str, Any]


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

    def is_running(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: Mapping[str, object], *data: bytes) -> tuple[Reply, bytes]:
        """Returns the reply, and a command's output."""
        parts = [json.dumps(request).encode(), *data]
        message = b"".join([struct.pack(f"<{len(parts) + 1}Q", len(parts), *map(len, parts)), *parts])
        try:
            self._send(message)
            _, reply_size, output_size = struct.unpack("<3Q", self._receive(24))
            reply, output = json.loads(self._receive(reply_size)), self._receive(output_size)
        except BaseException as fault:
            self.close()  # half an exchange would spoil the next
            if isinstance(fault, EOFError | BrokenPipeError):
                raise RuntimeError(f"nerprobe's core stopped, with status {self._process.returncode}") from None
            raise
        if "error" in reply:
            raise InputError(reply["error"])
        return reply, output

    def _send(self, message: bytes) -> None:
        rest = memoryview(message)
        while rest:
            rest = rest[self._requests.write(rest) :]

    def _receive(self, size: int) -> bytes:
        blocks = []
        while size:
            if not (block := self._replies.read(min(size, 1 << 20))):
                raise EOFError
            blocks.append(block)
            size -= len(block)
        return b"".join(blocks)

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


def ask(request: Mapping[str, object], *data: bytes) -> Reply:
    """Puts a short task to the one core that stays running, since starting it costs more than most tasks."""
    with _state.turn:
        if _state.shared is None:
            # multiprocessing's workers, a DataLoader's among them, leave without running atexit.
            multiprocessing.util.Finalize(None, _close_all, exitpriority=0)
            _state.shared = Core()
        elif not _state.shared.is_running():
            _state.shared.let_go()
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
