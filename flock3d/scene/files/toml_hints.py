"""Advice on a line that TOML refuses."""

import re

# What people often type, and what to write instead.
HINTS = {
    r"^\s*```": "delete the lines of backticks round the scene",
    r"\u00a0": "the line has a no-break space, as text from a web page may; type it again",
    r'"[^"]*\\': "in a path, write / for each backslash",
    r"[\u201c\u201d\u2018\u2019]": "use straight quotes",
    r"=\s*-?\d+,\d": "use a decimal point",
    r"=\s*(?i:true|false)\b": "write true and false in lower case",
    r"=\s*-?\.\d": "write a 0 before the decimal point",
    r"=\s*[A-Za-z]": "put text in quotes",
}


def advice_on(text: str, complaint: str) -> str:
    at = re.search(r"at line (\d+)", complaint)
    line = text.split("\n", int(at[1]))[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    return next((f"; {advice}" for slip, advice in HINTS.items() if re.search(slip, line[:500])), "")
