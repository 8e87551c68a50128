"""The settings of a species' 3D model."""

from typing import Any, Literal, Self

from pydantic import model_validator

from flock3d.core.declarations import Requirement, Section, Texts, setting
from flock3d.scene.validation import CrossFieldError

Axis = Literal["+x", "-x", "+y", "-y", "+z", "-z"]

CUSTOM_MODEL = Requirement("a model from a file", lambda _, species: not species.model.path.isidentifier())


def _path(default: str) -> Any:
    return setting(
        default,
        "A model file, or one of songbird, starling, pigeon, crow, gull, hawk, falcon, fish, shark and sphere.",
        "model",
        is_path=True,
    )


def _wingspan(default: float) -> Any:
    return setting(
        default,
        "The wingspan. For a model that is more than twice as long as it is wide, half the length.",
        unit="m",
        within=(0.01, 20),
        slider=(0.1, 3),
        change="world",
    )


def _clip(when: str) -> Any:
    return setting(
        "", f"The animation clip that plays {when}, or several that play together. If empty, it is chosen by its name."
    )


class Clips(Section):
    fly: Texts = _clip("in powered flight")
    glide: Texts = _clip("in a glide")
    land: Texts = _clip("during landing and take-off")
    perch: Texts = _clip("on a perch")


class Model(Section):
    path: str = _path("songbird")
    forward: Axis = setting("+z", "The axis along which the model's beak points.")
    up: Axis = setting("+y", "The axis along which the model's back points.")
    size: float = _wingspan(0.8)
    display_scale: float = setting(
        1.0,
        "How many times its size a bird is drawn and exported. Unlike the size, this never alters the flight.",
        unit="x",
        within=(0.01, 100),
        slider=(0.25, 4),
        logarithmic=True,
    )
    motion: Literal["flap", "swim", "none"] | None = setting(
        None,
        'Animates the model without clips: "flap" sends a wave out along each side, and "swim" one from head to tail. '
        'With "none" a species plays its clips, and does not inherit the flock\'s motion.',
        needs=CUSTOM_MODEL,
    )
    clips: Clips = setting(Clips(), "Which of a glTF file's animations play.")

    @model_validator(mode="after")
    def _check_axes_differ(self) -> Self:
        if self.forward[1] == self.up[1]:
            raise CrossFieldError(f'forward ("{self.forward}") and up ("{self.up}") must be different axes')
        return self


class PredatorModel(Model):
    path: str = _path("hawk")
    size: float = _wingspan(2.2)
