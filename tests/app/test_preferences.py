import pytest

from flock3d.app.preferences import Preferences


@pytest.mark.parametrize("text", ["", "{", '{"text_size": 90}', "\udcff"])
def test_damaged_preferences_are_as_none(text, tmp_path, monkeypatch):
    monkeypatch.setattr("flock3d.app.preferences._path", lambda: tmp_path / "window.json")
    preferences = Preferences.load()
    preferences.text_size = 2
    preferences.save()
    assert Preferences.load().text_size == 2
    (tmp_path / "window.json").write_text(text, errors="surrogateescape")
    assert Preferences.load().model_dump() == Preferences().model_dump()
