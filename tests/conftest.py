import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from flock3d import Flock3DError
from flock3d.behaviors import observables, plugins, registry
from flock3d.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


# Mesa then offers OpenGL 3.3 and no more, which is all that flock3d may ask of a machine.
OLD_OPENGL = {
    "MESA_GL_VERSION_OVERRIDE": "3.3",
    "MESA_GLSL_VERSION_OVERRIDE": "330",
    "MESA_EXTENSION_OVERRIDE": "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "gpu: needs compute shaders, and so runs only with --gpu")
    for name in OLD_OPENGL:
        os.environ.pop(name, None)
    os.environ.update({} if config.getoption("--gpu") else OLD_OPENGL)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported now stays, so the garbage collector need not go through it again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(config, items):
    items[:] = [each for each in items if bool(each.get_closest_marker("gpu")) == config.getoption("--gpu")]


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="run the gpu engine's tests, and only those")
    parser.addoption("--update-pictures", action="store_true", help="store the scenes' pictures anew")
    parser.addoption("--long", action="store_true", help="run the soak and the monkey in full")
    parser.addoption("--seed", type=int, default=1, help="for the soak and the monkey")


@pytest.fixture(autouse=True)
def own_rules_forgotten(monkeypatch):
    monkeypatch.setattr(registry, "_registry", registry.registered())
    monkeypatch.setattr(observables, "_registry", {})
    monkeypatch.setattr(plugins, "_loaded", {})


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test that this machine cannot run, except in CI, where it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def gl(unavailable):
    from flock3d.graphics.context import headless_context

    try:
        return headless_context()
    except Flock3DError as error:
        unavailable(str(error))


@pytest.fixture(autouse=True)
def no_gl_errors(request):
    """Mesa draws on after many an error that would leave another driver's picture black."""
    context = request.getfixturevalue("gl") if "gl" in request.fixturenames else None
    yield
    assert context is None or context.error == "GL_NO_ERROR"


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def flock3d(capfd):
    """Runs a command line, checks its exit status, and returns all that it printed."""

    def flock3d(line, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        printed = capfd.readouterr()
        assert stopped.value.code == status, printed.err
        return printed.out + printed.err

    return flock3d
