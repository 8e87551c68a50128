from flock3d.graphics.gl.buffers import upload
from flock3d.sim.frame import interpolate_frames
from tests.helpers import start


def test_between_two_steps_nothing_is_uploaded_and_no_picture_makes_gl_objects(render, gl, monkeypatch):
    sim = start({"flock.count": 3000}, "meadow")
    before = sim.frame
    render(before)
    render(before)
    sim.step()
    uploads = []
    monkeypatch.setattr("flock3d.graphics.instancing.cpu.upload", lambda *arguments: uploads.append(upload(*arguments)))
    for maker in ("buffer", "texture", "vertex_array", "framebuffer", "program"):
        monkeypatch.delattr(type(gl), maker)
    first, second = (render(interpolate_frames(before, sim.frame, share)) for share in (0.2, 0.9))
    assert len(uploads) == 2, "one for the birds and one for the hawk"
    assert (first != second).any()
