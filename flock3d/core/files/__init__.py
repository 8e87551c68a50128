"""Finding, reading and safely writing files."""

# TEMPORARY
from flock3d.core.files.csv_output import csv_writer as csv_table
from flock3d.core.files.csv_output import escape_formula as as_text
from flock3d.core.files.drafts import draft_folder
from flock3d.core.files.jobs import job_scope as one_job
from flock3d.core.files.jobs import mark_as_input
from flock3d.core.files.paths import bundled_folder as bundled
from flock3d.core.files.paths import exists, is_path, user_path
from flock3d.core.files.paths import file_version as version_of
from flock3d.core.files.paths import sidecar_path as beside
from flock3d.core.files.paths import timestamped_path as new_file
from flock3d.core.files.reading import check_readable, read_text
from flock3d.core.files.writing import atomic_write as replacing
from flock3d.core.files.writing import check_writable

__all__ = [
    "as_text",
    "beside",
    "bundled",
    "check_readable",
    "check_writable",
    "csv_table",
    "draft_folder",
    "exists",
    "is_path",
    "mark_as_input",
    "new_file",
    "one_job",
    "read_text",
    "replacing",
    "user_path",
    "version_of",
]
