"""The docs are true: their examples run, their links resolve, and their generated pages are current."""

import re
from pathlib import Path

import numpy as np
import pytest

import flock3d
from flock3d.app.lessons.results import run_trial
from scripts import reference
from tests.helpers import RULES, fly, frames, norm, start

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_generated_pages_and_the_schema_are_current():
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, "run: .venv/bin/python -m scripts.reference"


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize("page", ["README.md", "docs/scripting.md", "docs/measures.md"])
def test_the_python_example_runs(page):
    (example,) = code_blocks(page, "python")
    names = {}
    exec(example, names)
    assert len(names["sim"].frame.birds) >= 200


def test_the_example_rules_do_what_they_say():
    fly_low, thermal, dive, mob, life, langevin = code_blocks("docs/rules.md", "python")
    names = {}

    def climb_in_the_middle(sim):
        birds = [frame.birds for frame in frames(sim, 30, every=10)]
        return np.hstack([each.velocities[norm(each.positions[:, ::2]) < 8, 1] for each in birds]).mean()

    exec(fly_low, names)
    assert abs(fly(start({"behaviors.fly_low": {}}), 10).birds.positions[:, 1].mean() - 6) < 1
    exec(thermal, names)
    assert climb_in_the_middle(names["sim"]) > climb_in_the_middle(start()) + 1
    exec(dive, names)
    assert 20 < names["alarmed"].sum() < 400
    exec(mob, names)
    gaps = np.mean(
        [norm(each.birds.positions - each.predators.positions) for each in frames(names["sim"], 5, 10)], axis=0
    )
    assert gaps[::10].mean() < 0.6 * gaps[1::10].mean()
    exec(life, names)
    assert len(names["parents"]) > 400
    assert names["parents"].min() >= 0
    exec(langevin, names)
    assert (names["sim"].frame.birds.velocities ** 2).mean() == pytest.approx(4, rel=0.1)


def test_the_example_species_fly(tmp_path):
    (example,) = code_blocks("docs/species.md", "toml")
    (tmp_path / "terns.toml").write_text(example)
    assert len(fly(start(scene=tmp_path / "terns.toml"), 1).species["terns"]) == 80


def test_the_example_lesson_loads(tmp_path):
    (example,) = code_blocks("docs/lesson.md", "toml")
    (tmp_path / "mine.toml").write_text(example)
    assert len(start(scene=tmp_path / "mine.toml").scene.lesson) == 2


def test_every_link_leads_to_a_file():
    links = [
        page.parent / link for page in PAGES for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [link for link in links if not link.exists()] == []


def test_every_link_to_a_heading_finds_it():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if anchor not in anchors(target):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_the_gallery_is_under_six_megabytes():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "docs" / "gallery").iterdir()) < 6e6


@pytest.mark.parametrize("rules", ["none", "cohesion", "cohesion, alignment", "cohesion, alignment, separation"])
def test_the_lesson_gives_the_results_that_it_promises(rules):
    row = re.search(rf"^\| {rules} \|(.*)", (ROOT / "docs" / "lesson.md").read_text("utf-8"), re.MULTILINE)[1]
    scene = flock3d.load_scene("lesson", {f"{rule}.enabled": rule in rules for rule in RULES})
    step = scene.lesson[2]
    ((_, means),) = run_trial(scene, scene, step.trial, step.measures).results
    for mean, (low, high) in zip(means.values(), re.findall(r"([\d.]+) to ([\d.]+)", row), strict=True):
        assert float(low) <= mean <= float(high)
