"""A lesson as a page to print: its steps with room to answer, and its table of results."""

from collections.abc import Sequence
from html import escape

from flock3d.analysis.measures.table import MEASURES
from flock3d.app.lessons.results import Result, table_of
from flock3d.scene.settings import Scene

MIN_ROWS = 14  # of the table; those with no result yet are left blank
STYLE = """
body { font: 11pt/1.35 sans-serif; max-width: 18cm; margin: 1cm auto; }
h1 { font-size: 16pt; }
h2 { font-size: 13pt; break-after: avoid; }
li, table { break-inside: avoid; }
li { margin-bottom: 0.8em; }
.line { border-bottom: 1px solid #999; height: 1.8em; }
table { border-collapse: collapse; width: 100%; }
th, td { border: 1px solid #555; height: 1.7em; padding: 0 0.4em; text-align: left; }
th:nth-child(-n + 2) { width: 21%; }
"""


def worksheet_html(scene: Scene, results: Sequence[Result]) -> str:
    measures = list(dict.fromkeys(name for step in scene.lesson if step.trial for name in step.measures))
    titles, *rows = table_of(results, measures)
    titles = [titles[0], "my prediction", *titles[1:]]
    rows = [[first, "", *others] for first, *others in rows]
    rows += [[""] * len(titles)] * (MIN_ROWS - len(rows))
    title = escape(scene.description or "A lesson")
    lines = 2 * '<div class="line"></div>'
    steps = "\n".join(f"<li>{escape(step.text)}{lines}</li>" for step in scene.lesson)
    table = "\n".join([_row("th", titles), *(_row("td", row) for row in rows)])
    glossary = "\n".join(f"<p><b>{MEASURES[name].label}</b>: {escape(MEASURES[name].help)}</p>" for name in measures)
    return f"""\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
<div class="line">Names:</div>
<ol>
{steps}
</ol>
<h2>Results</h2>
<table>
{table}
</table>
{glossary}
</html>
"""


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
