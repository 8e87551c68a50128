"""The settings of the world: its box, and the trees, poles, obstacles, meshes and text in it."""

from typing import Any, Literal

from pydantic import field_validator

from flock3d.core.declarations import Names, Requirement, Section, Texts, Vector, setting
from flock3d.core.setting_types import SEED_RANGE, point
from flock3d.scene.settings.model import Axis

MAX_PERCHES = 5000  # on one tree, pole or mesh


class WorldSettings(Section):
    size: Vector = setting(
        (56.0, 26.0, 56.0),
        "The box's width, height and depth. Its floor is centred on the origin.",
        "box size",
        unit="m",
        within=(0.1, 100_000),
        slider=(10, 200),
    )
    boundary: Literal["walls", "wrap", "open"] = setting(
        "walls",
        'What birds do at a side of the box: turn away ("walls"), come back in at the opposite side ("wrap"), '
        'or fly on ("open").',
    )
    flat: bool = setting(False, "Keeps all motion in the horizontal plane halfway up the box.")


def _perch_count(default: int, help: str) -> Any:
    return setting(default, help, within=(0, MAX_PERCHES), slider=(0, 500))


class Tree(Section):
    position: Vector = point((0.0, 0.0, 0.0), "The position of the foot of the trunk.")
    height: float = setting(
        13.0, "The tree's height, from its foot to its highest twig.", unit="m", within=(0.5, 200), slider=(3, 30)
    )
    seed: int = setting(1, "Each seed grows a different tree.", within=SEED_RANGE)
    perches: int = _perch_count(160, "How many birds the tree should seat. Fewer fit if it is too small.")


class Pole(Section):
    start: Vector = point((-12.0, 6.0, 0.0), "One end of the pole, which rests on a post.")
    end: Vector = point((12.0, 6.0, 0.0), "The other end of the pole.")
    perches: int = _perch_count(26, "How many birds the pole should seat. Fewer fit if it is too short.")


class Obstacle(Section):
    shape: Literal["sphere", "pillar"] = setting("sphere", "Whether the obstacle is a sphere or an upright pillar.")
    center: Vector = point((0.0, 13.0, 0.0), "The centre of a sphere. A pillar stands on the ground below this point.")
    radius: float = setting(
        3.0, "The radius of the sphere or pillar.", unit="m", within=(0.01, 10_000), slider=(0.2, 15)
    )
    height: float = setting(
        26.0,
        "The height of a pillar. Birds clear its top by its radius.",
        unit="m",
        within=(0.01, 200_000),
        slider=(1, 60),
    )


class MeshSettings(Section):
    path: str = setting(
        "tower",
        'A model file, or the bundled "tower", "square" or "car". The file\'s origin and units are kept.',
        "file",
        is_path=True,
    )
    position: Vector = point((0.0, 0.0, 0.0), "The position of the mesh's origin.")
    rotation: Vector = setting(
        (0.0, 0.0, 0.0),
        "The mesh's rotation about x, then y, then z. A single number is a rotation about y.",
        unit="°",
        within=(-36_000, 36_000),
        slider=(-180, 180),
    )
    scale: float = setting(
        1.0, "Metres per unit of the mesh's file.", within=(1e-6, 1e4), slider=(0.01, 100), logarithmic=True
    )
    up: Axis = setting("+y", "The axis that points up in the mesh's file.")
    avoid: bool = setting(True, "Birds steer round the mesh, and never pass through it.")
    startle: float = setting(
        0.0,
        "Birds this close to its surface leave their perches, flee it and alarm their neighbours. "
        "If some of the mesh moves, only that counts.",
        unit="m",
        within=(0, 10_000),
        slider=(0, 20),
    )
    perches: int = _perch_count(
        0, "How many birds the mesh should seat, on its still parts. Its ledges and ridges are used first."
    )
    animate: bool = setting(True, "Plays a glTF file's animation once. The mesh holds still before and after it.")
    starts_at: float | None = setting(
        None,
        "The scene's time at the first frame of the animation; by default shot.start.",
        unit="s",
        within=(-1e9, 1e9),
    )
    clip: Texts = setting(
        "", "The clip to play, or several that play together. If empty, the first, and any that move other parts."
    )
    draw: Literal["solid", "holdout", "hidden"] = setting(
        "solid",
        'How the mesh is drawn. In a transparent picture or over a plate, a "holdout" only hides the birds behind it.',
    )

    @property
    def is_visible(self) -> bool:
        """A holdout is, since it hides birds."""
        return self.draw != "hidden"

    @property
    def clips(self) -> Names:
        return tuple(filter(None, [self.clip] if isinstance(self.clip, str) else self.clip))

    @field_validator("rotation", mode="before")
    @classmethod
    def _expand_single_angle(cls, rotation: object) -> object:
        return [0, rotation, 0] if type(rotation) in (int, float) else rotation


class Text(Section):
    file: str = setting(
        "",
        'A text file, or the bundled "sample". Its characters are laid out on a page and become the flock, '
        "whatever the flock size is.",
        "text file",
        is_path=True,
    )
    size: float = setting(
        1.6,
        "The type size. It is reduced until the text fits the page.",
        "type size",
        unit="m",
        within=(0.01, 1000),
        slider=(0.3, 5),
        needs=Requirement("a text.file", lambda scene, _: scene.text.file),
    )
