"""How a run is watched. None of this alters the flight."""

from typing import Any, Literal

from pydantic import field_validator

from flock3d.behaviors.registry import channel_names
from flock3d.core.declarations import Needs, Pair, Section, Vector, setting
from flock3d.core.setting_types import ANYWHERE
from flock3d.scene.validation import Conflict

COLORINGS = ("plumage", "speed", "heading", "crowding", "state", "group", "species")
CHASING = Needs('the camera "chase" or "predator"', lambda scene, _: scene.camera.mode in ("chase", "predator"))
OUTDOORS = Needs('a stage other than "plain"', lambda scene, _: scene.look.stage != "plain")
NO_SUN = Needs(
    'no look.sun, and a stage other than "plain"', lambda scene, _: scene.look.stage != "plain" and not scene.look.sun
)


def angle(default: float, help: str, most: float, **hints: Any) -> Any:
    return setting(default, help, unit="°", within=(-most, most), slider=(-most, most), **hints)


class Keyframe(Section):
    time: float = setting(0.0, "When the camera is here.", unit="s", within=(0, 1e9))
    target: Vector | None = setting(None, "The point looked at.", unit="m", within=ANYWHERE)
    distance: float | None = setting(None, "From the target.", unit="m", within=(0.05, 1e6))
    yaw: float | None = setting(None, "It may wind on past a full turn.", unit="°", within=(-36_000, 36_000))
    pitch: float | None = setting(None, "How steeply the camera looks down.", unit="°", within=(-90, 90))
    field_of_view: float | None = setting(None, "From top to bottom.", unit="°", within=(1, 150))
    roll: float | None = setting(None, "It may wind on past a full turn.", unit="°", within=(-36_000, 36_000))


class CameraSettings(Section):
    mode: Literal["free", "track", "chase", "predator", "eyes", "orbit"] = setting(
        "free",
        "Stay put, track the flock, chase the selected bird, chase a predator, see through the selected bird's eyes, "
        "or circle slowly.",
        "camera",
    )
    target: Vector | None = setting(
        None, "The point looked at; by default the middle of the box.", unit="m", within=ANYWHERE, in_panel=False
    )
    distance: float | None = setting(
        None, "From the target; by default the box is framed.", unit="m", within=(0.05, 1e6), in_panel=False
    )
    yaw: float = angle(12.0, "The camera's turn about the vertical.", 180)
    pitch: float = angle(-7.0, "How steeply the camera looks down.", 90)
    roll: float = angle(0.0, "How far the camera's top is tipped to the right.", 180)
    field_of_view: float = setting(45.0, "From top to bottom.", unit="°", within=(1, 150), slider=(15, 100))
    speed: float = setting(
        1.0,
        "How fast the keys and the wheel move and zoom the camera.",
        within=(0.05, 20),
        slider=(0.2, 5),
        logarithmic=True,
    )
    chase_distance: float = setting(
        5.0,
        "From the bird that is chased.",
        unit="spans",
        within=(0.05, 1e6),
        slider=(1, 50),
        logarithmic=True,
        needs=CHASING,
    )
    chase_yaw: float = angle(15.0, "Round the bird that is chased; 0 is straight behind it.", 180, needs=CHASING)
    chase_pitch: float = angle(12.0, "How steeply the camera looks down on the bird that is chased.", 90, needs=CHASING)

    file: str = setting("", "A glTF or USD file with a camera to follow, in place of keyframes.", is_path=True)
    starts_at: float = setting(
        0.0,
        "The time that the file's first frame stands for.",
        unit="s",
        within=(-1e6, 1e6),
        slider=(0, 60),
        needs=Needs("a camera.file", lambda scene, _: scene.camera.file),
    )
    scripted: bool = setting(
        True,
        "A free camera follows its file or its keyframes. Moving it by hand turns this off.",
        "use file or keyframes",
        needs=Needs("a camera.file or keyframes", lambda scene, _: scene.camera.keyframes or scene.camera.file),
    )
    keyframes: tuple[Keyframe, ...] = setting(
        (), "Poses that the camera eases through. A key left out stays as it was.", most=10_000, in_panel=False
    )


class Look(Section):
    stage: Literal["meadow", "marsh", "sea", "plain"] = setting(
        "meadow",
        'What the flock is seen against. "plain" has large dark birds on a light ground, for a projector.',
        needs=Needs("no text.file", lambda scene, _: not scene.text.file),
    )
    color_by: str = setting(
        "plumage",
        "What the birds' colours show. It may also name the state of a rule of your own.",
        "colour by",
        choices=lambda: (*COLORINGS, *channel_names()),
    )
    trails: float = setting(0.0, "How long a trail each bird leaves.", unit="s", within=(0, 1e6), slider=(0, 5))
    time_of_day: float = setting(16.5, "From noon to dusk.", unit="h", within=(12, 20), slider=(12, 20), needs=NO_SUN)
    sun: Pair | None = setting(
        None,
        "Its azimuth and elevation, in place of the time of day. At azimuth 0 it is toward -z, and at 90 toward +x. "
        "Below the horizon, night falls.",
        unit="°",
        within=(-720, 720),
        slider=(-90, 90),
        needs=OUTDOORS,
    )
    clouds: float = setting(0.5, "How much of the sky is cloud.", within=(0, 1), slider=(0, 1), needs=OUTDOORS)
    guides: bool = setting(True, "Draws the box, the heading position, the leader's path and the route of tracks.")
    quality: Literal["auto", "low", "medium", "high"] = setting(
        "auto", 'How finely the picture is drawn. "auto" keeps the window smooth, and is "high" for a saved picture.'
    )
    selected: int | None = setting(
        None, "The id of the bird whose steering is shown.", within=(0, 2**63 - 1), in_panel=False
    )

    @field_validator("sun")
    @classmethod
    def _is_in_the_sky(cls, sun: Pair | None) -> Pair | None:
        if sun and abs(sun[1]) > 90:
            raise Conflict(f"the elevation, which comes second, must be from -90 to 90°, not {sun[1]:g}")
        return sun


class Measures(Section):
    species: str = setting("flock", 'The species that is measured; "all" is every one but the predators.')
    plots: bool = setting(False, "Plots the measures below the picture.")
    plotted: Literal[
        "all", "polarization", "angular_momentum", "mean_speed", "nearest_distance", "collisions", "group_count"
    ] = setting("all", "Which of them.")
    linking_distance: float = setting(
        5.0, "Birds this close are in the same group.", unit="m", within=(0, 10_000), slider=(0, 20)
    )
    collision_distance: float = setting(
        0.4, "Two birds this close count as a collision.", unit="m", within=(0, 10_000), slider=(0, 2)
    )
    shape: bool = setting(False, "Also measures the largest group's proportions and correlation length.")


class Playback(Section):
    paused: bool = setting(False, "The window opens the scene paused.", in_panel=False)
    speed: float = setting(
        1.0,
        "Simulated seconds for each real second.",
        "playback speed",
        unit="x",
        within=(0.01, 100_000),
        slider=(0.05, 4),
        logarithmic=True,
    )
