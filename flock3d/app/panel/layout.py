"""Which settings appear in which tab and section."""

from flock3d.core.declarations import declarations
from flock3d.scene.settings import RULES, Scene
from flock3d.scene.settings.user_rules import RULE_TABLES

FLOCK_TAB = "Flock"
BIRDS_TAB = "Birds"
WORLD_TAB = "World"
VIEW_TAB = "View"
TAB_HELP = {
    FLOCK_TAB: "The three rules, and the flock's size.",
    BIRDS_TAB: "How the birds fly, sense and look; predators and more species.",
    WORLD_TAB: "The box and what stands in it; timed changes.",
    VIEW_TAB: "The camera, the light and the plots; a view for a projector.",
}

COUNT_KEYS = ("flock.count", "predators.count")  # in the Flock tab, and so left out of their tables' sections
MODEL_KEYS = ("flock.model", "predators.model")  # likewise, in a section of their own
TIME_KEYS = ("playback", "dt", "engine")

TabSections = dict[str, tuple[str, ...]]  # by title, the keys of a section's settings, tables and lists of tables

SECTIONS: dict[str, TabSections] = {
    BIRDS_TAB: {
        "Flight": ("flock", "aerodynamics", "vicsek"),
        "Perception": (
            "perception",
            "cohesion.border",
            "cohesion.whole_flock",
            "separation.nearest_only",
            "turn_copying",
        ),
        "Predators": ("predators", "scare", "waves"),
        "Species": ("species",),
        "Models": MODEL_KEYS,
    },
    WORLD_TAB: {
        "Box and text": ("world", "text"),
        "Obstacles": ("avoidance", "obstacles"),
        "Meshes": ("meshes",),
        "Perching": ("perching", "trees", "poles"),
        "Goal and roost": ("goal", "roost"),
        "Marks": ("marks",),
        "Curve": ("curve",),
        "Formation": ("formation",),
        "Time and seed": TIME_KEYS,
    },
    VIEW_TAB: {"Camera": ("camera",), "Look": ("look",), "Measures": ("measures",)},
}
# Recorded tracks have no simulation to set up.
REPLAY_SECTIONS: dict[str, TabSections] = {
    BIRDS_TAB: {"Models": MODEL_KEYS},
    VIEW_TAB: SECTIONS[VIEW_TAB] | {"Time": ("playback",)},
}


def _sections_for_unlisted_tables() -> TabSections:
    """A section for each table not placed above, so that a new behaviour appears in the panel by itself."""
    listed = {*RULES, "seed", *RULE_TABLES}
    listed.update(key for tab in SECTIONS.values() for keys in tab.values() for key in keys)
    return {
        declared.label.capitalize(): (key,)
        for key, declared in declarations(Scene).items()
        if declared.meta.in_panel and key not in listed
    }


SECTIONS[BIRDS_TAB] |= _sections_for_unlisted_tables()


def sections_by_tab(is_replay: bool) -> dict[str, TabSections]:
    """The sections of every tab after the Flock tab."""
    return REPLAY_SECTIONS if is_replay else SECTIONS
