"""The colour that stands for a behaviour, in the overlays and in the panel."""

from flock3d.behaviors.registry import registered_behaviors
from flock3d.graphics.lines import Color
from flock3d.graphics.palettes import display_rgb


def color_of(name: str, opacity: float = 1.0) -> Color:
    """Display RGBA of the behaviour with this name or label, or white if there is none."""
    color = next((each.color for each in registered_behaviors() if name in (each.name, each.label)), "white")
    return (*display_rgb(color), opacity)
