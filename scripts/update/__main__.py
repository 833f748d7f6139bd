"""Make any missing copy in work/, and bring the course's changes into the others."""

import argparse
from pathlib import Path

from scripts.update import copies

ROOT = Path(__file__).resolve().parents[2]

argparse.ArgumentParser(prog="python run.py update", description=__doc__).parse_args()
print(*copies.update(ROOT / "notebooks", ROOT / "work"), sep="\n")
