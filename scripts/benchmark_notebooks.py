"""The time and the peak memory of Run All, for each notebook, in a new kernel (Linux)."""

import time

import nbformat

from scripts import lessons

PEAK = "print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"


def main() -> None:
    print("| Notebook | Run All | Kernel's peak memory |\n|---|---|---|")
    for path in [*lessons.NOTEBOOKS, lessons.LECTURE]:
        notebook = lessons.read(path)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        start = time.perf_counter()
        lessons.execute(notebook)
        seconds = time.perf_counter() - start
        megabytes = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        print(f"| `{path.stem}` | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
