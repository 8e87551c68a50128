"""A step of a guided lesson. Only the window shows lessons."""

from typing import Any, Self, get_args

from pydantic import model_validator

from flock3d.core.declarations import Names, Pair, Section, setting
from flock3d.scene.settings.view import Plottable
from flock3d.scene.validation import CrossFieldError

BUTTONS = (
    "pause",
    "step",
    "restart",
    "land",
    "timeline",
    "rules",
    "presets",
    "plots",
    "compare",
    "undo",
    "tabs",
    "scenes",
)
MEASURES = get_args(Plottable)


class LessonStep(Section):
    text: str = setting("", "What the pupil should do or notice, in a sentence or two.", max_length=600)
    set: dict[str, Any] = setting({}, "The keys to change, and their values from this step on.")
    control: str = setting("", f"The control to highlight: a setting's key, or one of {', '.join(BUTTONS)}.")
    restart: bool = setting(False, "Restarts the flock from its seed at this step.")
    measures: Names = setting(
        (), f"The measures to plot at this step, and to record in its trials: any of {', '.join(MEASURES)}."
    )
    trial: Pair | None = setting(
        None,
        "Offers timed trials, which record the means of the measures between these two times. With `restart`, the "
        "flock waits, so that pupils can predict first.",
        unit="s",
        within=(0, 3600),
    )

    @model_validator(mode="after")
    def _check_trial(self) -> Self:
        unknown = [name for name in self.measures if name not in MEASURES]
        if unknown:
            raise CrossFieldError(f"'{unknown[0]}' is not one of the measures {', '.join(MEASURES)}")
        if self.trial and self.trial[0] >= self.trial[1]:
            raise CrossFieldError("a trial must end after it starts, as in trial = [20, 40]")
        if self.trial and not self.measures:
            raise CrossFieldError('a trial needs measures to record, as in measures = ["order"]')
        return self
