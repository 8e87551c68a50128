"""A scene as a page flies it: the compiled step as WebAssembly, and ready-made what only Python can make."""

from flock3d.web.live.content import live_content
from flock3d.web.live.offers import NotLiveError

__all__ = ["NotLiveError", "live_content"]
