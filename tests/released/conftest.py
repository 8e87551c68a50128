import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def among_the_released_files(in_empty_folder):
    shutil.copytree(Path(__file__).parent / "files", in_empty_folder, dirs_exist_ok=True)
