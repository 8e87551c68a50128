import pytest

from flock3d import Flock3DError
from flock3d.scene.files.toml_hints import syntax_advice


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('text.file = "C:\\Users\\me\\a.txt"', ["line 1", "write / for each backslash"]),
        ("[cohesion]\nweight = 1,5\n", ["line 2", "decimal point"]),
        ("seed =\u00a02\n", ["no-break space"]),
        ("world.flat = True\n", ["lower case"]),
        ("world.boundary = walls\n", ["in quotes"]),
        ("[flock\n", ["line 1"]),
        ("```toml\nseed = 2\n```\n", ["line 1", "backticks"]),
        ('seed = 2\nengine = "a\\', ["end of document", "backslash"]),
    ],
)
def test_a_syntax_error_names_the_file_and_gives_advice(load_file, content, words):
    with pytest.raises(Flock3DError) as caught:
        load_file(content)
    for word in ["my scène.toml", *words]:
        assert word in str(caught.value)


@pytest.mark.parametrize(("lineno", "advice"), [(1, ""), (2, "use a decimal point"), (4, "put text in quotes")])
def test_the_line_number_of_python_3_14_is_used_and_the_end_of_the_text_is_its_last_line(lineno, advice):
    error = ValueError("no position here")
    error.lineno = lineno
    assert syntax_advice("seed = 2\ndt = 0,1\nengine = gpu\n", error) == advice
