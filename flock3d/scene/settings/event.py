"""An event: a change of settings, or of the birds' state, at a given time."""

from typing import Any, Literal

from flock3d.core.declarations import Section, setting


class Event(Section):
    time: float = setting(0.0, "When the change is made.", unit="s", within=(0, 1e9))
    set: dict[str, Any] = setting({}, "The keys to change, and their new values.")
    over: float = setting(0.0, "How long its numbers and points take to get there.", unit="s", within=(0, 1e6))
    ease: Literal["smooth", "linear"] = setting("smooth", "Whether they start and stop gently, or keep one pace.")
    state: dict[str, Any] | None = setting(
        None, "What `sim.set_state` gave: for a species, arrays by name. With an `id`, they are that bird's alone."
    )
