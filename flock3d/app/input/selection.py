"""The selected gizmo or bird."""

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.app.input.gizmos import Gizmo
from flock3d.app.input.placing import remove_hunter
from flock3d.app.input.scene_gizmos import build_gizmos, gizmo_inputs

Selectable = int | str  # a bird's id, or a gizmo's key


class Selection:
    """A selected bird is the scene's setting `look.selected`. A selected gizmo is known only here."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.gizmo_key: str | None = None
        self._gizmos: dict[str, Gizmo] = {}
        self._gizmo_inputs: tuple[object, ...] = ()

    @property
    def gizmos(self) -> dict[str, Gizmo]:
        """All gizmos of the edited scene, by key."""
        scene = self._session.edited_scene
        frame = self._session.edited_frame
        inputs = gizmo_inputs(scene, frame.world, frame.animation_time)
        if inputs != self._gizmo_inputs:
            self._gizmos = build_gizmos(scene, frame.world, frame.animation_time)
            self._gizmo_inputs = inputs
        return self._gizmos

    @property
    def gizmo(self) -> Gizmo | None:
        """The selected gizmo, if it still exists."""
        return self.gizmos.get(self.gizmo_key) if self.gizmo_key else None

    @property
    def is_empty(self) -> bool:
        return self.gizmo_key is None and self._session.scene.look.selected is None

    def select(self, target: Selectable | None) -> None:
        self.gizmo_key = target if isinstance(target, str) else None
        self._session.change({"look.selected": target if isinstance(target, int) else None})

    def delete(self) -> None:
        """Remove the selected list item or hunter. A guide that is not in a list is switched off."""
        session = self._session
        gizmo = self.gizmo
        bird = session.edited_frame.find(session.scene.look.selected)
        if gizmo:
            table, _, index = gizmo.key.rpartition(".")
            if index.isdecimal():
                commands.remove_item(session, table, int(index))
            else:
                session.edit({f"{gizmo.key}.weight": 0})
        elif bird and bird.species.hunts and not session.is_replay:
            remove_hunter(session, bird)
        self.gizmo_key = None
