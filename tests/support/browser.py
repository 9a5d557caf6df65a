"""Drives headless Chromium through its DevTools pipe."""

import contextlib
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CHROMIUM = shutil.which("chromium")
PATIENCE = 90  # seconds; only ends a test that hangs
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe
--window-size=1360,900"""


class Navigated(Exception):
    """The page was replaced before it had answered."""


class Page:
    def __init__(self, process: "subprocess.Popen[bytes]", url: str) -> None:
        assert process.stdin and process.stdout
        self.requests, self.replies = process.stdin, process.stdout
        self.unread, self.sent = b"", 0
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url=url)
        self.session = self.call("Target.attachToTarget", **target, flatten=True)

    def _receive(self) -> Any:
        while b"\0" not in self.unread:
            ready = select.select([self.replies], [], [], PATIENCE)[0]
            if not (more := ready and os.read(self.replies.fileno(), 1 << 20)):
                raise AssertionError("Chromium does not answer")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **parameters: Any) -> Any:
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": parameters, **self.session}
        self.requests.write(json.dumps(request).encode() + b"\0")
        self.requests.flush()
        while (reply := self._receive()).get("id") != self.sent:
            pass
        if "navigated" in reply.get("error", {}).get("message", ""):
            raise Navigated(method)
        assert "error" not in reply, reply
        return reply["result"]

    def value(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")


@contextlib.contextmanager
def open_page(path: Path) -> Iterator[Page]:
    assert CHROMIUM
    flags = FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else [])
    plumbing = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [*plumbing, CHROMIUM, *flags, f"--user-data-dir={profile}"]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "TMPDIR": profile},
            start_new_session=True,
        ) as process:
            try:
                yield Page(process, path.as_uri())
            finally:
                os.killpg(process.pid, signal.SIGKILL)
