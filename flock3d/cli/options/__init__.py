"""The options and arguments that commands share. `groups.py` says how a set of them is declared once."""

# TEMPORARY
from flock3d.cli.options.changes import parse_setting as parse_setting
from flock3d.cli.options.timing import MAX_RUN_SECONDS

LONGEST_RUN = MAX_RUN_SECONDS
