"""The settings of the camera, the picture, the measures and playback. None of them alters the flight."""

from typing import Any, Literal

from pydantic import field_validator

from flock3d.behaviors.registry import channel_names
from flock3d.behaviors.state_names import COLORINGS
from flock3d.core.declarations import Ids, Pair, Requirement, Section, Vector, setting
from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.scene.settings.shot import Timed
from flock3d.scene.validation import CrossFieldError

DISTANCE_RANGE = (0.05, 1e6)
MULTI_TURN_RANGE = (-36_000, 36_000)  # degrees

CHASE_CAMERA = Requirement(
    'camera.mode = "chase" or "predator"', lambda scene, _: scene.camera.mode in ("chase", "predator")
)
OUTDOORS = Requirement(
    'a stage other than "plain", and no look.backdrop',
    lambda scene, _: scene.look.stage != "plain" and not scene.look.backdrop,
)
SUN_UNSET = Requirement(
    'look.sun unset, a stage other than "plain", and no look.backdrop',
    lambda scene, _: scene.look.stage != "plain" and not (scene.look.sun or scene.look.backdrop),
)


def _angle(default: float, help: str, limit: float, **meta: Any) -> Any:
    return setting(default, help, unit="°", within=(-limit, limit), slider=(-limit, limit), **meta)


class Keyframe(Timed):
    target: Vector | None = setting(None, "The point that the camera looks at.", unit="m", within=COORDINATE_RANGE)
    distance: float | None = setting(None, "The camera's distance from its target.", unit="m", within=DISTANCE_RANGE)
    yaw: float | None = setting(
        None, "The camera's rotation about the vertical. It may exceed a full turn.", unit="°", within=MULTI_TURN_RANGE
    )
    pitch: float | None = setting(None, "How steeply the camera looks down.", unit="°", within=(-90, 90))
    field_of_view: float | None = setting(None, "The vertical field of view.", unit="°", within=(1, 150))
    roll: float | None = setting(
        None,
        "How far the camera's top is tipped to the right. It may exceed a full turn.",
        unit="°",
        within=MULTI_TURN_RANGE,
    )


class CameraSettings(Section):
    mode: Literal["free", "auto", "track", "chase", "predator", "eyes", "orbit"] = setting(
        "free",
        'What the camera does: stay where it is put ("free"), keep the flock framed as an operator would ("auto"), '
        'keep it in the middle at one distance ("track"), chase the selected bird ("chase") or a predator '
        '("predator"), see as the selected bird does ("eyes"), or circle slowly ("orbit").',
        "camera",
    )
    target: Vector | None = setting(
        None,
        "The point that the camera looks at; by default the middle of the box, or the operator's choice.",
        unit="m",
        within=COORDINATE_RANGE,
        in_panel=False,
    )
    distance: float | None = setting(
        None,
        "The camera's distance from its target; by default far enough to frame the box, or the operator's choice.",
        unit="m",
        within=DISTANCE_RANGE,
        in_panel=False,
    )
    height: float | None = setting(
        None,
        "The height that the operator keeps to, unless it looks down; by default the camera rises with the flock.",
        unit="m",
        within=(0.15, 1e5),
        in_panel=False,
        needs=Requirement('camera.mode = "auto"', lambda scene, _: scene.camera.mode == "auto"),
    )
    yaw: float = _angle(12.0, "The camera's rotation about the vertical.", 180)
    pitch: float = _angle(-7.0, "How steeply the camera looks down.", 90)
    roll: float = _angle(0.0, "How far the camera's top is tipped to the right.", 180)
    field_of_view: float = setting(45.0, "The vertical field of view.", unit="°", within=(1, 150), slider=(15, 100))
    f_stop: float | None = setting(
        None,
        "The lens's f-number, on a sensor 36 mm wide, for depth of field in pictures and films. Unset, all is sharp.",
        within=(0.01, 64),
        in_panel=False,
    )
    focus: float | None = setting(
        None,
        "The distance at which the picture is sharp; by default that of the camera's target.",
        unit="m",
        within=DISTANCE_RANGE,
        in_panel=False,
        needs=Requirement("a camera.f_stop", lambda scene, _: scene.camera.f_stop),
    )
    speed: float = setting(
        1.0,
        "How fast the keyboard and the mouse wheel move and zoom the camera.",
        within=(0.05, 20),
        slider=(0.2, 5),
        logarithmic=True,
    )
    chase_distance: float = setting(
        5.0,
        "The camera's distance from the bird that it chases, in wingspans.",
        unit="spans",
        within=DISTANCE_RANGE,
        slider=(1, 50),
        logarithmic=True,
        needs=CHASE_CAMERA,
    )
    chase_yaw: float = _angle(
        15.0, "The camera's angle round the bird that it chases. 0 is straight behind.", 180, needs=CHASE_CAMERA
    )
    chase_pitch: float = _angle(
        12.0, "How steeply the camera looks down on the bird that it chases.", 90, needs=CHASE_CAMERA
    )

    file: str = setting("", "A glTF or USD file with a camera to follow, in place of keyframes.", is_path=True)
    starts_at: float | None = setting(
        None,
        "The scene's time at the first frame of the camera file and of look.plate; by default shot.start.",
        unit="s",
        within=(-1e6, 1e6),
        slider=(0, 60),
        needs=Requirement("a camera.file or a look.plate", lambda scene, _: scene.camera.file or scene.look.plate),
    )
    scripted: bool = setting(
        True,
        "A free or auto camera follows its file or its keyframes. Moving it by hand turns this off.",
        "use file or keyframes",
        needs=Requirement("a camera.file or keyframes", lambda scene, _: scene.camera.keyframes or scene.camera.file),
    )
    keyframes: tuple[Keyframe, ...] = setting(
        (),
        "Poses that the camera eases through. A key that a pose leaves out keeps its previous value.",
        max_length=10_000,
        in_panel=False,
    )


class Look(Section):
    stage: Literal["meadow", "marsh", "sea", "plain"] = setting(
        "meadow",
        'The scenery behind the flock. "plain" has large dark birds on a light background, for a projector.',
        needs=Requirement("an empty text.file", lambda scene, _: not scene.text.file),
    )
    backdrop: str = setting(
        "",
        "A panorama of your own, which takes the place of the stage and lights the birds: "
        "an equirectangular .hdr, .exr or .jpg.",
        is_path=True,
        needs=Requirement(
            'a stage other than "plain", and an empty text.file',
            lambda scene, _: scene.look.stage != "plain" and not scene.text.file,
        ),
    )
    plate: str = setting(
        "",
        "Footage to show behind the birds, in place of all scenery: a picture, a folder of numbered frames, or a film. "
        "Its first frame plays at camera.starts_at.",
        is_path=True,
    )
    hidden: Ids = setting(
        (),
        "The birds that pictures, films, shots and pages leave out, such as [17, 203]. They still fly, "
        "and tracks and measures keep them.",
        "hidden birds",
        max_length=10_000,
    )
    color_by: str = setting(
        "plumage",
        "What the birds' colours show. It may also name the state of one of your own rules, or of recorded tracks.",
        "colour by",
        choices=lambda: (*COLORINGS, *channel_names()),
        is_open=True,
    )
    trails: float = setting(
        0.0, "The length of each bird's trail, in seconds of flight.", unit="s", within=(0, 1e6), slider=(0, 5)
    )
    time_of_day: float = setting(
        16.5,
        "The hour, from noon to dusk, which places the sun.",
        unit="h",
        within=(12, 20),
        slider=(12, 20),
        needs=SUN_UNSET,
    )
    sun: Pair | None = setting(
        None,
        "The sun's azimuth and elevation, in place of the time of day. Azimuth 0 is toward -z, and 90 toward +x. "
        "With the sun below the horizon, night falls.",
        unit="°",
        within=(-720, 720),
        slider=(-90, 90),
        needs=OUTDOORS,
    )
    clouds: float = setting(0.5, "How much of the sky is cloud.", within=(0, 1), slider=(0, 1), needs=OUTDOORS)
    guides: bool | None = setting(
        None,
        "Draws the box, the goal, the leader's path and the route of recorded tracks. "
        "Unset, the window has them, and pictures and films do not.",
    )
    scale_bar: bool = setting(
        False,
        "Draws a bar of a round length, which is true at the depth of the camera's target.",
        needs=Requirement('look.stage = "plain"', lambda scene, _: scene.look.stage == "plain"),
    )
    quality: Literal["auto", "low", "medium", "high"] = setting(
        "auto", 'How finely the picture is drawn. "auto" keeps the window smooth, and is "high" for a saved picture.'
    )
    selected: int | None = setting(
        None, "The id of the selected bird, whose steering is shown.", within=(0, 2**63 - 1), in_panel=False
    )
    all_arrows: bool = setting(
        False, "Draws every arrow of the selected bird, and their sum, in place of the three strongest.", in_panel=False
    )
    mark_predators: bool = setting(True, "The window points out each predator that is small or out of the picture.")

    @field_validator("sun")
    @classmethod
    def _check_elevation(cls, sun: Pair | None) -> Pair | None:
        if sun and abs(sun[1]) > 90:
            raise CrossFieldError(f"the elevation, which comes second, must be from -90 to 90°, not {sun[1]:g}")
        return sun


Plottable = Literal[
    "polarization", "angular_momentum", "mean_speed", "nearest_distance", "collisions", "group_count", "order"
]


class Measures(Section):
    species: str = setting("flock", 'The species that is measured. "all" means every species but the predators.')
    plots: bool = setting(False, "Plots the measures below the picture.")
    plotted: Literal["all", Plottable] = setting("all", 'The measure that is plotted, or "all".')
    linking_distance: float = setting(
        5.0, "Birds within this distance of each other are in one group.", unit="m", within=(0, 10_000), slider=(0, 20)
    )
    collision_distance: float = setting(
        0.4, "Two birds within this distance count as a collision.", unit="m", within=(0, 10_000), slider=(0, 2)
    )
    shape: bool = setting(False, "Also measures the largest group's proportions and correlation length.")


class Playback(Section):
    paused: bool = setting(False, "The window opens the scene paused.", in_panel=False)
    speed: float = setting(
        1.0,
        "Simulated seconds per real second.",
        "playback speed",
        unit="x",
        within=(0.01, 100_000),
        slider=(0.05, 4),
        logarithmic=True,
    )
