# TEMPORARY: the app imports these from flock3d.analysis.measures.table once its labels use `axis_label`.
from dataclasses import dataclass

from flock3d.analysis.measures import table
from flock3d.analysis.measures.table import measure_names as measure_names


@dataclass(frozen=True)
class _Shown:
    label: str
    help: str
    is_share: bool


MEASURES = {name: _Shown(each.axis_label(), each.help, each.is_fraction) for name, each in table.MEASURES.items()}
COUNTS = table.COUNT_MEASURES
DEPENDS_ON = table.DEPENDENT_MEASURES
