"""All that the page's picture needs and that never changes there. `viewer/picture/` draws it."""

from flock3d.web.picture.content import picture_content
from flock3d.web.picture.poster import poster

__all__ = ["picture_content", "poster"]
