"""Advice to add to a TOML syntax error."""

import re

# A pattern for each common mistake in a line, and its advice. The first match wins.
COMMON_MISTAKES = {
    r"^\s*```": "delete the lines of backticks round the scene",
    r"\u00a0": "the line has a no-break space, as text from a web page may; type it again",
    r'"[^"]*\\': "in a path, write / for each backslash",
    r"[\u201c\u201d\u2018\u2019]": "use straight quotes",
    r"=\s*-?\d+,\d": "use a decimal point",
    r"=\s*(?i:true|false)\b": "write true and false in lower case",
    r"=\s*-?\.\d": "write a 0 before the decimal point",
    r"=\s*[A-Za-z]": "put text in quotes",
}
MAX_SEARCHED = 500  # characters of the line


def syntax_advice(text: str, error: ValueError) -> str:
    """Advice on the line of `text` at which tomllib raised `error`, or "" if it shows no common mistake."""
    line = _failing_line(text, error)[:MAX_SEARCHED]
    return next((advice for pattern, advice in COMMON_MISTAKES.items() if re.search(pattern, line)), "")


def _failing_line(text: str, error: ValueError) -> str:
    """An error at the end of the text belongs to the last line that is not blank."""
    text = text.rstrip(" \t\n")
    number = _line_number(error)
    if number is None:
        return text.rpartition("\n")[2]
    return text.split("\n", number)[:number][-1]


def _line_number(error: ValueError) -> int | None:
    if hasattr(error, "lineno"):
        return int(error.lineno)
    # Before Python 3.14, tomllib gives the position only in its message, and gives none for the end of the text.
    position = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return int(position[1]) if position else None
