"""A picture or a clip in memory, which a notebook shows inline."""

import base64
import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Media:
    """The bytes of a PNG or an MP4."""

    mime_type: str
    data: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.data)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        encoded = base64.b64encode(self.data).decode()
        if self.mime_type.startswith("image/"):
            return {self.mime_type: encoded}
        source = f"data:{self.mime_type};base64,{encoded}"
        return {"text/html": f'<video controls loop style="max-width:100%" src="{source}"></video>'}
