"""A live page as a pupil meets it: the bundled lesson, with shorter trials, a pole and a teacher's own rule."""

import csv

import numpy as np
import pytest

import flock3d
from flock3d.app.lessons.results import run_trial, table_of
from flock3d.behaviors import registry
from flock3d.scene.events.lessons import settings_at
from flock3d.scene.keys import plain, with_changes
from flock3d.web.page import make_page
from tests.web.pages import HOSTILE, button, next_frames, positions, started

TRIAL = (0.5, 1)
MEASURES = ("order", "group_count", "collisions")


def breeze(bird, strength=0.5):
    return flock3d.vec(strength, 0, 0)


@pytest.fixture(scope="module")
def scene():
    steps = plain(flock3d.load_scene("lesson").lesson)
    steps = [step | {"trial": TRIAL} if "trial" in step else step for step in steps]
    steps[0]["text"] = HOSTILE
    changes = {"description": HOSTILE, "lesson": steps, "poles": [{}], "look.quality": "low", "behaviors.breeze": {}}
    changes["events"] = [{"time": 0.25, "set": {"camera.roll": 10}}]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "_registry", registry.registered())
        flock3d.behavior(breeze)
        yield flock3d.load_scene("lesson", changes)


@pytest.fixture(scope="module")
def made(scene, gl):
    return make_page(scene, HOSTILE)


@pytest.fixture(scope="module")
def path(made, tmp_path_factory):
    path = tmp_path_factory.mktemp("viewer") / "lesson.html"
    made.save(path)
    return path


@pytest.fixture(scope="module")
def phone(opened, path):
    with opened(path, size=(360, 640), has_touch=True) as page:
        yield started(page)


@pytest.fixture
def page(phone):
    return at(phone, "")


def at(page, fragment):
    """As if the link had been opened, and then paused."""
    page.evaluate(
        """(fragment) => {
            history.replaceState(null, "", `#${fragment}`);
            dispatchEvent(new HashChangeEvent("hashchange"));
            flock3d.pause();
            document.activeElement.blur();
            document.getElementById("frame").click();
        }""",
        fragment,
    )
    return page


def desktop_positions(scene, changes, steps):
    sim = flock3d.Simulation(with_changes(scene, changes))
    sim.step(steps)
    return sim.frame.birds.positions


def camera(page):
    return page.evaluate("picture.camera.settings")


def results(page):
    button(page, "Results").tap()
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator("#results tr").all()]
    page.locator("#results .close").tap()
    return rows


def test_a_users_text_stays_text(page):
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.inner_text("#description") == page.inner_text("#lesson-text") == HOSTILE
    at(page, f"{HOSTILE}=1&seed={HOSTILE}&__proto__=1&cohesion.weight=-1&step=99&alignment.weight=2")
    assert page.inner_text("#notice").startswith("This page cannot use the link's </script><img src")
    assert page.inner_text("#notice").endswith("__proto__, step, seed, cohesion.weight.")
    assert page.get_by_label("alignment weight value").input_value() == "2"
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 1]


def test_the_keys_and_their_buttons_step_restart_land_and_play(page, scene):
    for press in (page.keyboard.press, lambda key: button(page, {"n": "Step", "r": "Restart", "s": "Land"}[key]).tap()):
        for key in "nrnsn":
            press(key)
        sim = flock3d.Simulation(scene)
        sim.step()
        sim.set({"perching.stop_mode": True})
        sim.step()
        np.testing.assert_array_equal(positions(page), sim.frame.birds.positions)
        assert button(page, "Land").get_attribute("aria-pressed") == "true"
        assert page.inner_text("#notice").startswith("There is no perch for ")
        press("s")
    page.keyboard.press("p")
    page.wait_for_function("parseFloat(clock.textContent) >= 0.1")
    button(page, "Pause").tap()
    assert page.inner_text("#badge") == "Paused"


def test_the_sliders_change_the_flight_and_a_link_brings_them_back(page, scene):
    page.get_by_label("alignment weight", exact=True).press("ArrowRight")
    page.get_by_label("breeze strength value").fill("1.25")
    page.keyboard.press("Enter")
    page.get_by_label("separation", exact=True).tap()
    page.get_by_label("flock size").press("Home")
    page.evaluate("flock3d.step(5)")
    count = len(positions(page))
    changes = {"flock.count": count, "alignment.weight": 1.1, "separation.enabled": False}
    changes["behaviors.breeze.strength"] = 1.25
    expected = desktop_positions(scene, changes, 5)
    assert count < scene.flock.count
    np.testing.assert_array_equal(positions(page), expected)

    button(page, "Share").tap()
    link = page.get_by_label("Link").input_value()
    page.keyboard.press("Escape")
    page.wait_for_function(f"location.href === {link!r}")
    assert len(positions(at(page, ""))) == scene.flock.count
    at(page, link.partition("#")[2]).evaluate("flock3d.step(5)")
    np.testing.assert_array_equal(positions(page), expected)


def test_a_whole_drag_is_undone_at_once_and_a_refused_value_changes_nothing(page):
    slider = page.get_by_label("cohesion radius", exact=True)
    field = page.get_by_label("cohesion radius value")
    before = field.input_value()
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 5, steps=3)
    page.mouse.up()
    dragged = field.input_value()
    assert float(dragged) > float(before)
    button(page, "Undo").tap()
    assert field.input_value() == before
    page.keyboard.press("Control+Shift+Z")
    field.fill("-3")
    field.press("Enter")
    assert "cohesion.radius = -3 is not allowed" in page.inner_text("#notice").lower()
    assert field.input_value() == dragged
    for call in ("set('cohesion.radiu', 1)", "set('playback.speed', 0)", "step(-1)"):
        assert page.evaluate(f"(() => {{ try {{ flock3d.{call}; }} catch (error) {{ return error.message; }} }})()")


def test_the_mouse_the_keys_and_two_fingers_move_the_camera(page):
    def touch(kind, *xs):
        points = [{"x": x, "y": 120, "id": index} for index, x in enumerate(xs)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    start = camera(page)
    page.mouse.move(100, 100)
    page.mouse.down()
    page.mouse.move(160, 100)
    page.mouse.up()
    orbited = camera(page)
    assert orbited["yaw"] < start["yaw"]
    assert page.is_hidden("#card")  # a drag is no tap

    session = page.context.new_cdp_session(page)
    touch("touchStart", 150, 210)
    touch("touchMove", 120, 240)
    touch("touchEnd")
    pinched = camera(page)
    assert pinched["distance"] == pytest.approx(orbited["distance"] / 2)
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"picture.camera.settings.distance > {pinched['distance']}")
    page.keyboard.press("Shift+ArrowUp")
    assert camera(page)["target"][1] > pinched["target"][1]
    page.keyboard.press("f")
    assert camera(page) == start


def test_the_scenes_events_move_the_camera_and_a_restart_undoes_them(page):
    page.evaluate("flock3d.step(15)")
    assert camera(page)["roll"] == 10
    page.evaluate("flock3d.reset()")
    assert camera(page)["roll"] == 0


def test_a_tap_or_the_keyboard_selects_a_bird_and_its_card_says_why_it_turns(page):
    at(page, "step=2").keyboard.press("Escape")
    assert page.is_hidden("#card")
    next_frames(page)
    page.touchscreen.tap(*page.evaluate("picture.project(flock3d.positions().slice(3 * 44), 0)"))
    assert page.inner_text("#card-title").startswith("Bird 44, at ")
    assert "mostly" in page.inner_text("#card-sentence")
    assert "alignment" in page.inner_text("#card-rows")
    page.locator("#picture").press("Enter")
    assert page.inner_text("#card-title").startswith("Bird 45, at ")


def test_every_step_of_the_lesson_has_its_text_settings_and_control_and_fits_a_phone(page, scene):
    for index, step in enumerate(scene.lesson):
        expected = with_changes(scene, settings_at(scene, index))
        assert page.inner_text("#lesson-text") == step.text
        np.testing.assert_array_equal(positions(page), desktop_positions(expected, {"compare.enabled": False}, 0))
        assert page.locator("#panel").get_by_label("cohesion", exact=True).is_checked() == expected.cohesion.enabled
        assert page.is_visible("#captions") == expected.compare.enabled
        assert page.locator("#plots figure").count() == len(step.measures)
        control_count = {"": 0, "rules": 3}.get(step.control, 1)
        assert page.locator(".highlighted").count() == page.locator("#lesson-control > *").count() == control_count
        assert page.evaluate("[document.documentElement.scrollWidth, below.scrollWidth]") == [360, 360]
        page.keyboard.press("PageDown")
    assert page.is_hidden("#lesson")


def test_a_trial_records_what_the_desktop_does_and_the_table_is_saved(page, scene, tmp_path):
    at(page, "step=7&alignment.enabled=false&cohesion.radius=7.5&alignment.radius=3&seed=3")
    assert page.locator("#captions > *").all_inner_texts() == ["cohesion and separation", "no rules"]
    button(page, "Run a trial").tap()
    page.wait_for_function("notice.textContent.startsWith('Recorded')")
    assert page.inner_text("#clock") == "1.00 s"
    changes = {"alignment.enabled": False, "cohesion.radius": 7.5, "alignment.radius": 3, "seed": 3}
    take = with_changes(scene, settings_at(scene, 6) | changes)
    expected = table_of(run_trial(take, scene, TRIAL, MEASURES).results)
    assert results(page) == expected

    page.evaluate("flock3d.reset(); flock3d.step(60)")  # a repeat
    page.evaluate("flock3d.reset(); flock3d.step(1); flock3d.set('separation.weight', 2); flock3d.step(59)")
    assert "not a fair test" in page.inner_text("#notice")
    button(page, "Results").tap()
    with page.expect_download() as download:
        button(page, "Save as CSV").tap()
    page.keyboard.press("Escape")
    assert list(csv.reader(download.value.path().read_text("utf-8").splitlines())) == expected


def test_a_cell_that_a_spreadsheet_would_run_is_saved_as_text(bare_page):
    cells = ["=1+1", " @a", 'b,"c"\n=d', "e;=f", "0.5"]
    text = bare_page.evaluate("async (row) => (await import('flock3d/lesson/results.js')).asCsv([row])", cells)
    assert list(csv.reader([text])) == [["'=1+1", "' @a", *cells[2:]]]


def test_it_rests_while_paused_or_hidden(page):
    def is_resting():
        page.wait_for_timeout(250)  # for the camera to settle
        next_frames(page)
        before = page.evaluate("draws")
        next_frames(page, 4)
        return page.evaluate("draws") == before

    def hide(is_hidden):
        page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    assert is_resting()
    hide(True)
    page.evaluate("flock3d.play()")
    assert is_resting()
    assert page.inner_text("#clock") == "0.0 s"
    hide(False)
    page.wait_for_function("parseFloat(clock.textContent) > 0")
    page.evaluate("flock3d.pause()")


def test_a_device_that_cannot_keep_up_is_offered_a_smaller_flock(page):
    """Every frame seems to take a second."""
    at(page, "flock.count=200").evaluate("""() => {
        const request = (window.realRequest = requestAnimationFrame);
        let now = 0;
        window.requestAnimationFrame = (callback) => request(() => callback((now += 1000)));
        flock3d.play();
    }""")
    page.wait_for_function("notice.textContent.includes('cannot keep up with 200 birds')")
    assert page.text_content("#badge").startswith("Slow motion")
    page.evaluate("window.requestAnimationFrame = realRequest; flock3d.pause()")
    offer = page.locator("#notice button").first
    count = int(offer.inner_text().split()[1])
    offer.tap()
    assert len(positions(page)) == count <= 200 / 4


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null", "no WebGL 2"),
        ("WebAssembly.validate = () => false", "no WebAssembly SIMD"),
    ],
)
def test_a_browser_that_cannot_run_it_shows_a_picture_and_says_why(open_page, path, before, reason):
    page = open_page(path, before=before)
    page.evaluate("flock3d.ready")
    assert reason in page.inner_text("#excuse")
    assert page.is_visible("#still img")
    assert page.evaluate("document.images[0].naturalWidth") > 0


def test_it_runs_in_a_notebooks_frame(made, open_page, tmp_path, scene):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f"<!doctype html><meta charset=utf-8><p style='height: 200vh'>{made._repr_html_()}", "utf-8")
    _, frame = open_page(notebook, size=(900, 200)).frames
    frame.evaluate("flock3d.ready.then(() => flock3d.set('seed', 2))")
    next_frames(frame.page, 4)  # in which it stays still, being scrolled out of view
    np.testing.assert_array_equal(positions(frame), desktop_positions(scene, {"seed": 2}, 0))
    assert frame.evaluate("flock3d.live") is True
    assert frame.is_hidden("#show-link")
