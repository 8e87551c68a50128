"""Plots as figures, and as vector files."""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from flock3d.analysis.tracks.table import ANALYSES
from tests.io.tracks.helpers import as_tracks, load_rows

pytestmark = pytest.mark.usefixtures("in_empty_folder")

BRIEF = "boids --birds 40 --set engine=numpy --seconds 0.1"


@pytest.fixture(scope="module")
def tracks():
    return as_tracks(np.random.default_rng(1).normal(size=(9, 12, 2)).cumsum(axis=0))


def texts_in(svg):
    return {"".join(each.itertext()).strip() for each in ElementTree.parse(svg).findall(".//{*}text")}


@pytest.mark.parametrize("analysis", ANALYSES)
def test_every_analysis_is_a_figure_that_pyplot_does_not_hold(tracks, analysis):
    figure = tracks.plot(analysis)
    assert isinstance(figure, Figure)
    assert figure.canvas.manager is None, "or a notebook would show it twice"


def test_a_notebook_is_given_a_picture(tracks):
    assert tracks.plot("msd")._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("format", ["pdf", "svg"])
def test_the_same_plot_has_the_same_bytes_on_another_day(tracks, format, monkeypatch):
    tracks.plot("pair_correlation").savefig(f"first.{format.upper()}")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    again = io.BytesIO()
    tracks.plot("pair_correlation").savefig(again, format=format)
    assert again.getvalue() == Path(f"first.{format.upper()}").read_bytes()


def test_every_command_writes_vector_plots_with_real_text(flock3d):
    flock3d(f"run {BRIEF} -o t.csv --plot run.svg")
    flock3d(f"sweep {BRIEF} --vary flock.noise=1 --seeds 1 --jobs 0 -o s.csv --plot sweep.svg")
    flock3d("analyze t.csv --msd m.pdf --pair-correlation g.svg --pair-correlation g.csv --max-distance 2")
    assert "polarization" in texts_in("run.svg") & texts_in("sweep.svg")
    assert "distance r, m" in texts_in("g.svg")
    assert Path("g.csv").read_text().splitlines()[-1].startswith("1.99,")
    pdf = Path("m.pdf").read_bytes()
    assert (b"/FontFile2" in pdf, b"/Type3" in pdf) == (True, False)


def test_a_page_of_a_users_own_pdf_keeps_that_files_kind_of_font(tracks):
    def written(save):
        file = io.BytesIO()
        with PdfPages(file, metadata={"CreationDate": None}) as pages:
            save(tracks.plot("pair_correlation"), pages)
        return file.getvalue()

    as_matplotlib = written(lambda figure, pages: Figure.savefig(figure, pages, format="pdf"))
    assert written(lambda figure, pages: pages.savefig(figure)) == as_matplotlib


def test_an_animals_name_stays_text_and_a_users_label_may_be_mathematics():
    figure = load_rows("t,id,x,y / 0,$^$,0,0 / 1,$^$,1,0 / 0,b,0,1 / 1,b,1,1").plot("individuals")
    figure.axes[0].set_xlabel(r"$\eta$")
    figure.savefig("a.svg")
    assert {"$^$", "η"} <= texts_in("a.svg")
