import pytest

from flock3d.scene.labels import describe_change


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("alignment.enabled", False, "alignment off"),
        ("cohesion.radius", 6.0, "cohesion radius 6 m"),
        ("flock.count", 25, "flock size 25"),
        ("predators.count", 2, "predators 2"),
        ("trees.1.height", 9.5, "tree 2 height 9.5 m"),
        ("goal.position", [0, 1.5, 0], "goal position 0, 1.5, 0 m"),
        ("species.terns", None, "no terns"),
        ("obstacles", [{}, {}], "obstacles: 2"),
    ],
)
def test_a_caption_has_plain_words(key, value, words):
    assert describe_change(key, value) == words
