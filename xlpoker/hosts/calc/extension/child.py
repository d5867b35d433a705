"""Keeps xlpoker's own Python running beside the office, and replaces it when it dies or stops answering."""

from __future__ import annotations

import contextlib
import json
import math
import os
import subprocess
import threading
import time
from typing import IO, Any, Sequence, cast

from .wire import READY, error_value

_OFFICE_SETTINGS = ("PYTHON", "__PYVENV", "LD_LIBRARY_PATH", "DYLD_")
_encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
# Calc takes no 64-bit integers from an add-in.
_decode = json.JSONDecoder(parse_int=float, object_hook=lambda cell: error_value(cell["error"])).decode


class ChildError(Exception):
    """The call got no answer. The text says why."""


def clean_environment() -> dict[str, str]:
    """Without the settings that point at the office's Python and libraries."""
    return {name: value for name, value in os.environ.items() if not name.startswith(_OFFICE_SETTINGS)}


class Child:
    def __init__(self, command: Sequence[str], timeout: float, rest: float = 5.0) -> None:
        """After a failed start, calls fail at once for `rest` seconds, so that a full sheet isn't a long wait."""
        self._command, self._timeout, self._rest = command, timeout, rest
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._deadline = math.inf
        self._timed_out = False
        self._failed_start = ""
        self._resting_until = 0.0

    def call(self, name: str, args: Sequence[object], timeout: float | None = None) -> Any:
        """Rows of cells, with errors in Calc's form. `timeout` is for a call that may take longer than most."""
        line = _encode([name, args]).encode() + b"\n"
        with self._lock:
            reply = self._exchange(self._process, line, timeout) if self._process else b""
            if not reply:  # A process that died since the last call is no fault of this one.
                reply = self._exchange(self._start(), line, timeout)
        if not reply:
            raise ChildError(f"xlpoker's Python stopped while it worked on {name}. The next call gets a new one.")
        return _decode(reply.decode())

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:  # Closes the pipes, and collects the exit status.
                pass

    def _start(self) -> subprocess.Popen[bytes]:
        if time.monotonic() < self._resting_until:
            raise ChildError(self._failed_start)
        try:
            self._process = process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=clean_environment(),
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            threading.Thread(target=self._watch, args=(process,), daemon=True).start()
            # A site's start-up script may print something first.
            while not (line := self._exchange(process, b"")).endswith(READY):
                if not line:
                    raise ChildError("it stopped at once")
        except (OSError, ChildError) as error:
            self._failed_start = f"LibreOffice can't run xlpoker in {self._command[0]} ({error}). Run `xlpoker doctor`."
            self._resting_until = time.monotonic() + self._rest
            raise ChildError(self._failed_start) from error
        return process

    def _exchange(self, process: subprocess.Popen[bytes], line: bytes, timeout: float | None = None) -> bytes:
        """Send a line and read one. Nothing comes back from a dead process."""
        requests, replies = cast("IO[bytes]", process.stdin), cast("IO[bytes]", process.stdout)
        timeout = timeout or self._timeout
        self._timed_out, self._deadline = False, time.monotonic() + timeout
        try:
            requests.write(line)
            requests.flush()
            reply = replies.readline()
        except OSError:
            reply = b""
        self._deadline = math.inf
        if reply.endswith(b"\n"):
            return reply
        self.stop()
        if self._timed_out:
            raise ChildError(f"xlpoker's Python gave no answer in {timeout:g} seconds, and was stopped.")
        return b""

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        # Windows can't wait on a pipe with a time-out, and a reader thread would slow every call.
        while self._process is process and process.poll() is None:
            if time.monotonic() > self._deadline:
                self._timed_out = True
                process.kill()
            time.sleep(min(1.0, self._timeout / 10))
