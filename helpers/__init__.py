"""The code behind the course. Import the modules that you need: `from helpers import svm`.

docs/code.md is the map. Importing the mathematics loads no drawing or widget library.
"""

from helpers import _moved  # noqa: F401
from helpers.language import set_language

__all__ = ["set_language"]
