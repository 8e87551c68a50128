"""The real viewer, stopwatch and governor, on a model of a driver that queues work and waits for the screen."""

import math

import pytest

from flock3d.app.window.viewer import Viewer
from flock3d.graphics.passes.annotations import AnnotationPass
from flock3d.graphics.quality import HIGH, QUALITY_LEVELS, name_of
from flock3d.graphics.renderer import Renderer

DRAW = Renderer.draw
GOOD_GPU = (0.002, 0.001, 0.001, 0.001, 0.001)  # s for a picture on each rung of the ladder
WEAK_GPU = (0.120, 0.040, 0.020, 0.012, 0.008)


class Query:
    def __init__(self, driver):
        self.driver = driver

    def __enter__(self):
        self.began = self.driver.idle_at

    def __exit__(self, *_):
        self.ended = self.driver.idle_at

    @property
    def elapsed(self):
        self.driver.wait_until(self.ended)
        return round(1e9 * self.driver.queries_see * (self.ended - self.began))


class Driver:
    """A real context with modelled times. A swap returns at once, and the GPU then idles until the screen's refresh."""

    def __init__(self, gl, costs, hertz=60, name="A GPU", queries_see=1.0, packing=0.002):
        self.gl, self.costs, self.hertz, self.queries_see, self.packing = gl, costs, hertz, queries_see, packing
        self.info = gl.info | {"GL_RENDERER": name}
        self.now = self.busy_until = self.waited = 0.0
        self.flips = [0.0]

    def __getattr__(self, name):
        return getattr(self.gl, name)

    @property
    def idle_at(self):
        return max(self.now, self.busy_until)

    def perf_counter(self):
        return self.now

    def query(self, time):
        return Query(self)

    def wait_until(self, moment):
        self.waited += max(moment - self.now, 0)
        self.now = max(self.now, moment)

    def finish(self):
        self.wait_until(self.busy_until)

    def pack(self, frame, camera, size, quality, birds_only):
        self.now += self.packing
        return quality

    def draw(self, quality, stacked, plate):
        self.busy_until = self.idle_at + self.costs[QUALITY_LEVELS.index(quality)]

    def swap(self):
        self.busy_until = (math.floor(self.idle_at * self.hertz + 1e-6) + 1) / self.hertz
        self.flips.append(self.busy_until)
        self.now = max(self.now, self.flips[-3:][0])  # two frames may be queued


@pytest.fixture
def watch(user, monkeypatch):
    """The name of the quality after each of so many frames."""

    def watch(driver, frames=30):
        if user.viewer.scene_view._stopwatch._gl is not driver:
            user.viewer = Viewer(driver, user.session)
        monkeypatch.setattr("flock3d.graphics.frame_timer.time", driver)
        stand_ins = {"_prepare": driver.pack, "_draw_passes": driver.draw}
        monkeypatch.setattr(AnnotationPass, "draw", lambda *_: None)
        for name, method in (stand_ins | {"draw": DRAW}).items():
            monkeypatch.setattr(Renderer, name, method)
        names = []
        for _ in range(frames):
            user.wait(1)
            driver.swap()
            names.append(name_of(user.viewer.quality))
        return names

    return watch


@pytest.mark.parametrize(("hertz", "packing", "sides"), [(60, 0.002, 1), (30, 0.002, 2), (144, 0.030, 1)])
def test_a_good_gpu_reaches_high_under_vsync_and_is_never_waited_for(user, watch, gl, hertz, packing, sides):
    if sides == 2:
        user.press("b")
    driver = Driver(gl, GOOD_GPU, hertz, packing=packing)
    assert set(watch(driver)[10:]) == {name_of(HIGH)}
    assert driver.waited == 0
    assert user.viewer.scene_view._stopwatch.latest.seconds == pytest.approx(sides * GOOD_GPU[0])


def test_a_weak_gpu_steps_down_no_further_than_it_must_and_climbs_when_the_work_gets_light(watch, gl):
    driver = Driver(gl, (1.0, 0.5, *WEAK_GPU[2:]))  # so slow that two late reports would be a verdict
    assert set(watch(driver)[8:]) == {"low at 75%"}
    driver.costs = GOOD_GPU
    assert watch(driver, 85)[-1] == name_of(HIGH)


@pytest.mark.parametrize(("name", "queries_see"), [("llvmpipe (LLVM 15.0.6, 256 bits)", 0.002), ("A GPU", 0)])
@pytest.mark.parametrize(("costs", "chosen"), [(GOOD_GPU, "high"), (WEAK_GPU, "low at 75%")])
def test_where_queries_miss_the_work_the_clock_is_used_without_the_wait_for_the_screen(
    watch, gl, name, queries_see, costs, chosen
):
    assert set(watch(Driver(gl, costs, name=name, queries_see=queries_see), 30)[20:]) == {chosen}


def test_the_drivers_own_queries_report_each_picture_a_little_later(user):
    frame_timer, reports = user.viewer.scene_view._stopwatch, []
    frame_timer.uses_queries = True
    user.io.display_size.x, user.io.display_size.y = 500, 200
    for _ in range(4):
        user.look()
        reports.append(frame_timer.latest)
    assert reports[:3] == [None] * 3
    assert reports[3].seconds > 0
