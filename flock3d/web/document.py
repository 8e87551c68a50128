"""The HTML file: the viewer's markup, style and modules, and the payload."""

import base64
import html
import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from flock3d.web.payload import pack

VIEWER = Path(__file__).with_name("viewer")
MODULE_PREFIX = "flock3d/"  # modules import each other by this name, since a data URL has no folder


def document(title: str, content: Mapping[str, Any]) -> str:
    modules = {
        MODULE_PREFIX + path.relative_to(VIEWER).as_posix(): _data_url(path) for path in sorted(VIEWER.rglob("*.js"))
    }
    return Template((VIEWER / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        import_map=json.dumps({"imports": modules}),
        payload=pack(content),
    )


def _data_url(path: Path) -> str:
    return f"data:text/javascript;base64,{base64.b64encode(path.read_bytes()).decode()}"
