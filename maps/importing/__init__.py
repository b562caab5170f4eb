"""Makes a map from the files that fans keep theirs in: CSV, TSV, JSON, .xlsx and .map.

Each file becomes tables of text (`delimited`, `json_tables`, `workbook`, `bars`). `columns` finds
what the tables hold, `entries` reads their rows, and `assembly` makes up what is missing.
"""

from maps.importing.assembly import import_map
from maps.importing.own_format import with_tickets

__all__ = ["import_map", "with_tickets"]
