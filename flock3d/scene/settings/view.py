"""How a run is watched. None of this alters the flight."""

from flock3d.scene.declaration import Section, Vector, setting
from flock3d.scene.settings.kinds import ANYWHERE


class CameraSettings(Section):
    target: Vector | None = setting(
        None, "The point looked at; by default the middle of the box.", unit="m", within=ANYWHERE, in_panel=False
    )
    distance: float | None = setting(
        None, "From the target; by default the box is framed.", unit="m", within=(0.05, 1e6), in_panel=False
    )
    yaw: float = setting(
        12.0, "The camera's turn about the vertical.", unit="°", within=(-180, 180), slider=(-180, 180)
    )
    pitch: float = setting(-7.0, "How steeply the camera looks down.", unit="°", within=(-90, 90), slider=(-90, 90))
    field_of_view: float = setting(45.0, "From top to bottom.", unit="°", within=(1, 150), slider=(15, 100))
    speed: float = setting(
        1.0, "How fast the keys and the wheel move the camera.", within=(0.05, 20), slider=(0.2, 5), logarithmic=True
    )


class Look(Section):
    time_of_day: float = setting(16.5, "From noon to dusk.", unit="h", within=(12, 20), slider=(12, 20))
    clouds: float = setting(0.5, "How much of the sky is cloud.", within=(0, 1), slider=(0, 1))
    guides: bool = setting(True, "Draws the box and the heading position.")


class Playback(Section):
    paused: bool = setting(False, "The window opens the scene paused.", in_panel=False)
    speed: float = setting(
        1.0,
        "Simulated seconds for each real second.",
        "playback speed",
        unit="x",
        within=(0.01, 16),
        slider=(0.05, 4),
        logarithmic=True,
    )
