"""What the tests of whole pages share."""

import numpy as np

HOSTILE = "</script><img src=x onerror='window.hacked=1'><!-- $title"

# Keeps the picture in `window.picture`, and counts its draws.
WATCH = """async () => {
    const { Picture } = await import("flock3d/picture/picture.js");
    const { draw } = Picture.prototype;
    window.draws = 0;
    Picture.prototype.draw = function (...parameters) {
        Object.assign(window, { picture: this, draws: draws + 1 });
        draw.apply(this, parameters);
    };
    await flock3d.ready;
    flock3d.pause();
}"""


def started(page):
    """Paused, and drawn once."""
    page.evaluate(WATCH)
    page.wait_for_function("window.picture")
    return page


def next_frames(page, count=2):
    page.evaluate(f"async () => {{ for (let n = 0; n < {count}; n++) await new Promise(requestAnimationFrame); }}")


def positions(page):
    return np.array(page.evaluate("Array.from(flock3d.positions())"), np.float32).reshape(-1, 3)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
