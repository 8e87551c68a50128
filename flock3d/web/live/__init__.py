"""A scene as a page flies it: the desktop's compiled step as WebAssembly, and ready-made all that only Python can make."""

from flock3d.web.live.content import live_content
from flock3d.web.live.offers import NotLiveError

__all__ = ["NotLiveError", "live_content"]
