"""A scene, and all that can be asked of it."""

from __future__ import annotations

import contextlib
import ctypes
import json
import math
import os
import tempfile
import threading
import warnings
import weakref
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from marey import library
from marey.errors import BadInput, MareyError, MareyWarning
from marey.media import Media
from marey.progress import ProgressBar

PathLike = str | os.PathLike[str]
ProgressCallback = Callable[[str, float], None]
POLL_SECONDS = 0.1


def to_json(value: object) -> str:
    """JSON is YAML too. NumPy's numbers and arrays become plain ones, and paths become text."""

    def plain(item: Any) -> object:
        return item.tolist() if hasattr(item, "tolist") else os.fspath(item)

    return json.dumps(value, ensure_ascii=False, indent=1, default=plain)


def c_text(text: str) -> bytes:
    if "\0" in text:
        raise BadInput("the text holds a null character, which would cut it short")
    return os.fsencode(text)


def or_nan(number: float | None) -> float:
    return math.nan if number is None else number


class Scene:
    """A scene from a YAML file, from a PNG or an MP4 that Marey made, or from a dict of its keys.

    `progress` is True for a bar, False for none, or a function of the stage's name and its share,
    from 0 to 1. Quantities come back in SI units and radians. Ctrl-C cancels any long call.
    """

    def __init__(
        self, source: PathLike | Mapping[str, Any], progress: bool | ProgressCallback = True
    ) -> None:
        self.progress = progress
        self._library = library.load()
        self._handle = self._library.marey_create()
        if not self._handle:
            raise MemoryError
        weakref.finalize(self, self._library.marey_destroy, self._handle)
        self._lock = threading.RLock()  # the library takes one call at a time for a scene
        if isinstance(source, Mapping):
            self._call("load_string", c_text(to_json(dict(source))), b"<dict>")
        else:
            self._call("load_file", c_text(os.fspath(source)))

    def set(self, path: str, value: object) -> Scene:
        """Overrides a key, as `--set` does, and returns the scene."""
        self._call("set", c_text(path), c_text(value if isinstance(value, str) else to_json(value)))
        return self

    def allow(self, folder: PathLike) -> Scene:
        """Lets the scene name files in that folder, as `--allow` does, and returns the scene."""
        self._call("allow_folder", c_text(os.fspath(folder)))
        return self

    def check(self) -> None:
        """Raises the scene's errors and gives its warnings, without simulating."""
        self._call("check")

    # ---- Files and pictures ----

    def render(
        self,
        *outputs: PathLike,
        start: float | None = None,
        end: float | None = None,
        at: float | None = None,
        clip_at: float | None = None,
        every: float | Literal["step", "run"] | None = None,
        columns: Sequence[str] = (),
        segments: bool = False,
        handout: bool = False,
        draft: bool = False,
    ) -> None:
        """Writes files, as `marey render` does with --from, --to and the flags of these names."""
        if isinstance(every, str) and every not in ("step", "run"):
            raise BadInput(f'every is seconds, "step" or "run", not {every!r}')
        spacing = 0 if isinstance(every, str) else or_nan(every)
        listed = columns if isinstance(columns, str) else ",".join(columns)
        render = self._library.marey_render_create()
        if not render:
            raise MemoryError
        try:
            for output in outputs:
                self._library.marey_render_add_output(render, c_text(os.fspath(output)))
            self._library.marey_render_set_range(render, or_nan(start), or_nan(end))
            self._library.marey_render_set_instant(render, or_nan(at))
            self._library.marey_render_set_clip_time(render, or_nan(clip_at))
            self._library.marey_render_set_row_spacing(render, spacing)
            self._library.marey_render_set_row_per_run(render, every == "run")
            self._library.marey_render_set_columns(render, c_text(listed) if listed else None)
            self._library.marey_render_set_segments(render, segments)
            self._library.marey_render_set_handout(render, handout)
            self._library.marey_render_set_draft(render, draft)
            self._call("render", render)
        finally:
            self._library.marey_render_destroy(render)

    def _media(self, name: str, mime_type: str, **options: Any) -> Media:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name)
            self.render(path, **options)
            return Media(mime_type, path.read_bytes())

    def frame(
        self, at: float | None = None, clip_at: float | None = None, draft: bool = False
    ) -> Media:
        """A still at that time, or at the end, which a notebook shows inline."""
        return self._media("frame.png", "image/png", at=at, clip_at=clip_at, draft=draft)

    def clip(
        self, start: float | None = None, end: float | None = None, draft: bool = False
    ) -> Media:
        """The clip, which a notebook plays inline."""
        return self._media("clip.mp4", "video/mp4", start=start, end=end, draft=draft)

    def _draw(self, name: str, seconds: float, width: int, height: int) -> NDArray[np.uint8]:
        pixels = np.empty((height, width, 4), np.uint8)
        self._call(name, seconds, width, height, pixels.ctypes.data, 4 * width)
        return pixels

    def pixels(self, at: float, width: int, height: int) -> NDArray[np.uint8]:
        """The picture at that simulated time, as rows of sRGB red, green, blue and alpha."""
        return self._draw("draw", at, width, height)

    def clip_pixels(self, clip_at: float, width: int, height: int) -> NDArray[np.uint8]:
        """The same, of the clip or the film at that playing time."""
        return self._draw("draw_clip", clip_at, width, height)

    # ---- Numbers ----

    def _seconds(self, name: str) -> float:
        seconds = ctypes.c_double()
        self._call(name, ctypes.byref(seconds))
        return seconds.value

    @property
    def duration(self) -> float:
        """The simulated time."""
        return self._seconds("duration")

    @property
    def clip_duration(self) -> float:
        """The playing time of the clip, or of a film."""
        return self._seconds("clip_duration")

    @property
    def run_count(self) -> int:
        with self._lock:
            self.check()
            return int(self._library.marey_run_count(self._handle))

    def _names(self, kind: str) -> list[str]:
        with self._lock:
            self.check()
            count = getattr(self._library, f"marey_{kind}_count")(self._handle)
            name = getattr(self._library, f"marey_{kind}_name")
            return [name(self._handle, i).decode() for i in range(count)]

    @property
    def signals(self) -> list[str]:
        """The names of the signals, in the order of a CSV's columns."""
        return self._names("signal")

    @property
    def labels(self) -> list[str]:
        """The label of each run."""
        with self._lock:
            label = self._library.marey_run_label
            return [(label(self._handle, run) or b"").decode() for run in range(self.run_count)]

    @property
    def measures(self) -> list[str]:
        """The names of the scene's measures."""
        return self._names("measure")

    def measure(self, name: str) -> NDArray[np.float64]:
        """A measure's value in each run. Undefined is NaN."""
        values = np.empty(self.run_count)
        for run in range(values.size):
            self._call("read_measure", c_text(name), run, values[run:].ctypes.data)
        return values

    def read(self, formula: str, times: ArrayLike, run: int = 0) -> NDArray[np.float64]:
        """A signal or a formula at those times, in a run counted from 0. Undefined is NaN."""
        if run < 0:
            raise BadInput(f"there is no run {run}; runs are counted from 0")
        asked = np.asarray(times, np.float64)
        order = np.argsort(asked, axis=None)  # going back in time would simulate again
        rising = asked.ravel()[order]
        read, values = np.empty(asked.size), np.empty(asked.size)
        self._call("read", c_text(formula), run, rising.ctypes.data, read.ctypes.data, asked.size)
        values[order] = read
        return values.reshape(asked.shape)

    # ---- Calling the library ----

    def _call(self, name: str, *arguments: object) -> None:
        """Calls a function that takes the scene and returns a status, and raises its errors."""
        bar = ProgressBar() if self.progress is True else None
        show = self.progress if callable(self.progress) else bar
        with self._lock:
            try:
                status = self._run(getattr(self._library, f"marey_{name}"), arguments, show)
            finally:
                if bar:
                    bar.close()
            errors = self._give_warnings()
        if status != library.OK:
            raise (BadInput if status == library.BAD_INPUT else MareyError)("\n".join(errors))

    def _run(
        self,
        function: Callable[..., int],
        arguments: tuple[object, ...],
        show: ProgressCallback | None,
    ) -> int:
        """The work has a thread of its own, because Python loses a KeyboardInterrupt that is raised
        within a callback from C."""
        latest = ("", 0.0)
        cancelled = threading.Event()

        def note(_: object, stage: bytes, share: float) -> bool:
            nonlocal latest
            latest = (stage.decode(), share)
            return cancelled.is_set()

        callback = library.Progress(note)
        self._library.marey_set_progress(self._handle, callback, None)
        with ThreadPoolExecutor(1) as executor:
            call = executor.submit(function, self._handle, *arguments)
            try:
                while wait([call], POLL_SECONDS).not_done:
                    if show and latest[0]:
                        show(*latest)
            finally:
                cancelled.set()
                while not call.done():  # the arguments must outlive the call
                    with contextlib.suppress(KeyboardInterrupt):
                        wait([call])
        return call.result()

    def _give_warnings(self) -> list[str]:
        """Returns the errors."""
        errors = []
        for i in range(self._library.marey_message_count(self._handle)):
            severity = self._library.marey_message_severity(self._handle, i)
            text = self._library.marey_message_text(self._handle, i).decode(errors="replace")
            if severity == library.WARNING:
                warnings.warn(text.rstrip(), MareyWarning, stacklevel=4)
            elif severity == library.ERROR:
                errors.append(text.rstrip())
        return errors
