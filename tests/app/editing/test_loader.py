import threading

import flock3d
from flock3d.app.editing.session import Session


def test_the_flock_flies_on_while_a_model_loads(monkeypatch):
    session, loaded = Session(flock3d.load_scene("boids"), "boids", in_background=True), threading.Event()
    monkeypatch.setattr("flock3d.app.editing.session.check_files", lambda *_, **__: loaded.wait(60))
    session.change({"flock.model.path": "hawk"})
    session.change({"cohesion.weight": 2})
    assert (session.loader.activity, session.scene.flock.model.path) == ("Reading the file", "songbird")
    loaded.set()
    while session.loader.activity:
        session.loader.poll()
    assert (session.scene.flock.model.path, session.scene.cohesion.weight) == ("hawk", 2)
