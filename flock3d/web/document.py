"""The HTML file: the viewer's markup, style and modules, and the payload."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from flock3d.web.payload import pack

VIEWER = Path(__file__).with_name("viewer")
MODULE_PREFIX = "flock3d/"  # modules import each other by this name, since a data URL has no folder
ENTRY = f'import "{MODULE_PREFIX}main.js";'


def document(title: str, content: Mapping[str, Any], poster: bytes) -> str:
    """`poster` is a JPEG, which shows until the viewer has started, or if it cannot."""
    modules = import_map()
    style = (VIEWER / "page.css").read_text("utf-8")
    # 'unsafe-eval' lets WebAssembly compile, and lets a test driver poll the page. The viewer never evaluates text.
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data: blob:; "
        f"style-src {_hash_source(style)}; "
        f"script-src {_hash_source(modules)} {_hash_source(ENTRY)} data: 'unsafe-eval'"
    )
    return Template((VIEWER / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title.encode(errors="replace").decode()),  # a file's name need not be Unicode
        policy=policy,
        style=style,
        import_map=modules,
        entry=ENTRY,
        kind="live" if "live" in content else "recording",
        poster=_data_url("image/jpeg", poster),
        payload=pack(content),
    )


def import_map() -> str:
    modules = {
        MODULE_PREFIX + path.relative_to(VIEWER).as_posix(): _data_url("text/javascript", path.read_bytes())
        for path in sorted(VIEWER.rglob("*.js"))
    }
    return json.dumps({"imports": modules})


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _hash_source(text: str) -> str:
    """What lets a Content-Security-Policy allow this one inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
