"""The code behind the course. Import the modules that you need: `from helpers import svm`.

docs/code.md is the map. The mathematics needs only numpy and scipy.
"""

from helpers import _moved  # noqa: F401
