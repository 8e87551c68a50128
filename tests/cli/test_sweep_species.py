import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("in_empty_folder")
BRIEF = "--birds 4 --seconds 0.2"


def test_a_sweep_varies_a_species_resumes_and_warns_of_a_setting_that_has_no_effect(flock3d, caplog):
    varied = "--vary species.x.count=0,1 --vary perception.nearest=1"
    line = (
        f"sweep {BRIEF} --set species.x.joins=flock --set measures.species=x {varied} --seeds 1 --jobs 1 -o table.csv"
    )
    flock3d(line)
    assert caplog.messages == ['Varying perception.nearest has no effect without perception.neighbors = "nearest".']
    assert "Resuming: 2 of 2" in flock3d(line)
    assert pd.read_csv("table.csv").group_count.tolist() == pytest.approx([float("nan"), 1], nan_ok=True)
