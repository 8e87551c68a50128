# TEMPORARY
from flock3d.io.tracks.assembly import clean_table, pipeline

Reading = clean_table.CleanTable
read_data_frame = pipeline.read_data_frame
