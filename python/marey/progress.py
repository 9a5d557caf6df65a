"""A progress bar, for a terminal or a notebook."""

import html
import sys
from typing import Any

WIDTH = 30  # characters


def notebook_display() -> Any:
    """IPython's display module, if this is a notebook's kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return sys.modules.get("IPython.display") if hasattr(shell, "kernel") else None


class ProgressBar:
    """Appears at its first update, and leaves nothing behind."""

    def __init__(self) -> None:
        self._display = notebook_display()
        self._handle: Any = None
        self._length = 0

    def __call__(self, stage: str, share: float) -> None:
        if self._display:
            bar = self._display.HTML(
                f'<progress value="{share:.3f}"></progress> {html.escape(stage)} {share:.0%}'
            )
            if self._handle:
                self._handle.update(bar)
            else:
                self._handle = self._display.display(bar, display_id=True)
        elif sys.stderr.isatty():
            self._write(f"{stage} [{'#' * round(WIDTH * share):{WIDTH}}] {share:.0%}")

    def _write(self, line: str) -> None:
        print(f"\r{line:{self._length}}\r", end="", file=sys.stderr, flush=True)
        self._length = len(line)

    def close(self) -> None:
        if self._handle:
            self._handle.update(self._display.HTML(""))
        elif self._length:
            self._write("")
