import re
from pathlib import Path

import pytest

from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run: .venv/bin/python -m scripts.reference"


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize("page", ["README.md", "docs/scripting.md"])
def test_the_python_example_runs(page):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    names = {}
    exec(example, names)
    assert len(names["sim"].frame.birds) >= 200


def test_every_link_leads_to_a_file():
    links = [
        page.parent / link for page in PAGES for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [link for link in links if not link.exists()] == []


def test_the_gallery_is_under_six_megabytes():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "docs" / "gallery").iterdir()) < 6e6
