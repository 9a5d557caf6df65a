"""libmarey, through ctypes. The declarations follow marey/marey.h."""

import ctypes
import functools
import os
import sys
from ctypes import c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path

from marey.errors import MareyError

OK, FAILED, BAD_INPUT, CANCELLED = range(4)
NOTE, WARNING, ERROR = range(3)

Progress = ctypes.CFUNCTYPE(c_int, c_void_p, c_char_p, c_double)

# Each function's result, then its arguments.
SIGNATURES = {
    "version": (c_char_p,),
    "create": (c_void_p,),
    "destroy": (None, c_void_p),
    "load_file": (c_int, c_void_p, c_char_p),
    "load_string": (c_int, c_void_p, c_char_p, c_char_p),
    "set": (c_int, c_void_p, c_char_p, c_char_p),
    "allow_folder": (c_int, c_void_p, c_char_p),
    "check": (c_int, c_void_p),
    "set_progress": (None, c_void_p, Progress, c_void_p),
    "message_count": (c_size_t, c_void_p),
    "message_severity": (c_int, c_void_p, c_size_t),
    "message_text": (c_char_p, c_void_p, c_size_t),
    "render_create": (c_void_p,),
    "render_destroy": (None, c_void_p),
    "render_add_output": (None, c_void_p, c_char_p),
    "render_set_range": (None, c_void_p, c_double, c_double),
    "render_set_instant": (None, c_void_p, c_double),
    "render_set_row_spacing": (None, c_void_p, c_double),
    "render_set_clip_time": (None, c_void_p, c_double),
    "render_set_segments": (None, c_void_p, c_int),
    "render_set_handout": (None, c_void_p, c_int),
    "render_set_row_per_run": (None, c_void_p, c_int),
    "render_set_columns": (None, c_void_p, c_char_p),
    "render_set_draft": (None, c_void_p, c_int),
    "render": (c_int, c_void_p, c_void_p),
    "duration": (c_int, c_void_p, c_void_p),
    "draw": (c_int, c_void_p, c_double, c_int, c_int, c_void_p, c_size_t),
    "clip_duration": (c_int, c_void_p, c_void_p),
    "draw_clip": (c_int, c_void_p, c_double, c_int, c_int, c_void_p, c_size_t),
    "run_count": (c_size_t, c_void_p),
    "signal_count": (c_size_t, c_void_p),
    "signal_name": (c_char_p, c_void_p, c_size_t),
    "run_label": (c_char_p, c_void_p, c_size_t),
    "measure_count": (c_size_t, c_void_p),
    "measure_name": (c_char_p, c_void_p, c_size_t),
    "read_measure": (c_int, c_void_p, c_char_p, c_size_t, c_void_p),
    "read": (c_int, c_void_p, c_char_p, c_size_t, c_void_p, c_void_p, c_size_t),
}


def find() -> str:
    """MAREY_LIBRARY; or the copy that pip put in the package; or the installation's own."""
    if chosen := os.environ.get("MAREY_LIBRARY"):
        return chosen
    name = "libmarey.0.dylib" if sys.platform == "darwin" else "libmarey.so.0"
    package = Path(__file__).resolve().parent
    lib = package.parent.parent.parent  # of PREFIX/lib/python3/dist-packages/marey
    places = [package / name, lib / name, lib.with_name("lib64") / name]
    return next((str(place) for place in places if place.exists()), name)


@functools.cache
def load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(find())
    except OSError as error:
        fix = "install Marey, or set MAREY_LIBRARY to the library's path"
        raise MareyError(f"cannot load libmarey: {error}\n  fix: {fix}") from error
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, f"marey_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def version() -> str:
    """The library's version, such as "1.2.3"."""
    return str(load().marey_version().decode())
