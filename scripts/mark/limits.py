"""Every limit of marking. docs/marking.md states them."""

MB = 1_000_000

FILES = 100_000  # in the whole download, clutter apart
NOTEBOOK = 20 * MB
CODE = 200_000  # characters in one notebook's code cells
LINES = 5000  # of that code, where a semicolon also ends a line
NOTEBOOKS = 50  # from one student
OUTER_ZIP = 2000 * MB  # of notebooks and zips, once unpacked
INNER_ZIP = 200 * MB  # the same for a zip in a zip, with all the zips in it
ZIP_DEPTH = 3

CALL_SECONDS = 5.0  # for one call of an answer, or one statement that it needs
ANSWER_SECONDS = 60.0  # for all of one answer; then its process is killed
MEMORY = 1000 * MB  # for that process and those it starts
