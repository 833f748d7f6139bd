"""The time and memory of Run All for each notebook, then a whole JupyterLab's memory (Linux)."""

import shutil
import tempfile
import time
from pathlib import Path

import nbformat
import psutil

from scripts import lessons
from tests.support import browser

PEAK = "print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"


def run_alone(path: Path) -> str:
    notebook = lessons.read(path)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    start = time.perf_counter()
    lessons.execute(notebook)
    seconds = time.perf_counter() - start
    megabytes = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
    return f"| `{path.stem}` | {seconds:.1f} s | {megabytes:.0f} MB |"


def megabytes_with_kernels(server: psutil.Process) -> float:
    """A page that several of the processes share is counted once."""
    return sum(p.memory_full_info().pss for p in [server, *server.children(recursive=True)]) / 1e6


def one_student() -> None:
    with tempfile.TemporaryDirectory() as folder, browser.jupyterlab(Path(folder)) as url:
        (server,) = psutil.Process().children()
        print(f"| Nothing yet | {megabytes_with_kernels(server):.0f} MB |")
        with browser.chromium_page() as page:
            for path in lessons.NOTEBOOKS:
                shutil.copy(path, folder)
                browser.run_all(page, url.format(path.name))
                print(f"| and `{path.stem}` | {megabytes_with_kernels(server):,.0f} MB |")


def main() -> None:
    print("| Notebook | Run All | Kernel's peak memory |\n|---|---|---|")
    for path in lessons.ALL:
        print(run_alone(path), flush=True)
    print("\n| Run, and left running | Server and kernels |\n|---|---|")
    one_student()


if __name__ == "__main__":
    main()
