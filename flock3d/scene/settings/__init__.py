"""Every setting of a scene, declared once. Metres, seconds and degrees; y is up."""

from flock3d.scene.settings.event import Event
from flock3d.scene.settings.scene import FORMAT, MOST_KEPT, RULES, VIEW_TABLES, Compare, Scene, second_scene, with_view

__all__ = ["FORMAT", "MOST_KEPT", "RULES", "VIEW_TABLES", "Compare", "Event", "Scene", "second_scene", "with_view"]
