"""A private X server, and a user at it: xdotool for the hands, the framebuffer for the eyes."""

import ctypes
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from media import Image

T = TypeVar("T")
PATIENCE = 60  # seconds; only ends a test that has failed


def eventually(look: Callable[[], T | None], what: str) -> T:
    """The first true value that `look` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return found


class _ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("window", ctypes.c_ulong),
        ("message_type", ctypes.c_ulong),
        ("format", ctypes.c_int),
        ("data", ctypes.c_long * 24),
    )


class Desktop:
    def __init__(self, size: str = "1024x768") -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="marey-desktop-")
        reader, writer = os.pipe()
        options = f"-displayfd {writer} -screen 0 {size}x24 -nolisten tcp -noreset -nocursor"
        self._server = subprocess.Popen(
            ["Xvfb", *options.split(), "-fbdir", self._folder.name],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as announcement:
            self.name = f":{int(announcement.readline())}"
        self.environment = {**os.environ, "DISPLAY": self.name, "SDL_VIDEODRIVER": "x11"}

    def close(self) -> None:
        self._server.terminate()
        self._server.wait()
        self._folder.cleanup()

    def do(self, words: str) -> str:
        """Runs xdotool."""
        command = ["xdotool", *words.split()]
        run = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        )
        return run.stdout.strip()

    def look(self, width: int, height: int) -> Image:
        """The top left of the screen, which Xvfb keeps in a file in xwd's format."""
        data = (Path(self._folder.name) / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", data)
        start, stride = header[0] + 12 * header[19], header[12]
        rows = (start + y * stride for y in range(height))
        pixels = bytearray().join(data[row : row + 4 * width] for row in rows)
        pixels[0::4], pixels[2::4] = pixels[2::4], pixels[0::4]
        pixels[3::4] = b"\xff" * (width * height)
        return Image(width, height, bytes(pixels))

    def click_close_button(self, window: str) -> None:
        """Sends what a window manager would, since there is none."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        x11.XInternAtom.restype = ctypes.c_ulong
        display = ctypes.c_void_p(x11.XOpenDisplay(self.name.encode()))
        message = _ClientMessage(type=33, window=int(window), format=32)
        message.message_type = x11.XInternAtom(display, b"WM_PROTOCOLS", 0)
        message.data[0] = x11.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
        target = ctypes.c_ulong(int(window))
        x11.XSendEvent(display, target, 0, ctypes.c_long(0), ctypes.byref(message))
        x11.XCloseDisplay(display)
