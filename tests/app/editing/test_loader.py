import threading

import flock3d
from flock3d.app.editing.session import Session


def test_the_flock_flies_on_while_a_model_loads(monkeypatch):
    session, loaded = Session(flock3d.load_scene("boids"), "boids", in_background=True), threading.Event()
    monkeypatch.setattr("flock3d.app.editing.session.check_files", lambda *_, **__: loaded.wait(60))
    session.change({"flock.model.path": "hawk"})
    session.change({"cohesion.weight": 2})
    assert (session.loader.is_busy, session.scene.flock.model.path) == (True, "songbird")
    loaded.set()
    while session.loader.is_busy:
        session.loader.poll()
    assert (session.scene.flock.model.path, session.scene.cohesion.weight) == ("hawk", 2)
