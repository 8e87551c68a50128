"""Every setting of a scene, declared once. Units are metres, seconds and degrees; y is up."""

from flock3d.scene.settings.event import Event
from flock3d.scene.settings.scene import RULES, VIEW_TABLES, Compare, Scene, second_scene, with_view

__all__ = ["RULES", "VIEW_TABLES", "Compare", "Event", "Scene", "second_scene", "with_view"]
