"""The largest calls that are accepted, the next ones up, and the slowest SVM problems (Linux).

Each runs in a process of its own, on one thread, under a cap on memory and on time.
"""

import multiprocessing
import resource
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.solvers import clouds
from helpers import boosting, kernels, strings, svm

CAP_BYTES, CAP_SECONDS = 4 * 10**9, 120
GAUSSIAN = kernels.Gaussian(gamma=0.5)


def texts(count: int, length: int) -> list[str]:
    letters = np.random.default_rng(0).integers(97, 123, size=(count, length), dtype=np.uint8)
    return [row.tobytes().decode() for row in letters]


def ages_and_incomes(n: int) -> tuple[Any, Any]:
    X, y = clouds(n, 2)
    return X * [10, 15_000] + [45, 50_000], y


CALLS: dict[str, Callable[[], Any]] = {
    "Gram matrix, 12,000 points": lambda: GAUSSIAN(clouds(12_000, 2)[0]),
    "Gram matrix, 12,001 points": lambda: GAUSSIAN(clouds(12_001, 2)[0]),
    "Gaussian + linear, 12,000 points": lambda: (GAUSSIAN + kernels.Linear())(clouds(12_000, 2)[0]),
    "`Spectrum`, 12,000 strings of 300": lambda: strings.Spectrum()(texts(12_000, 300)),
    "Gaussian SVM, C = 1, 12,000 points": lambda: svm.fit(*clouds(12_000, 2), C=1, kernel=GAUSSIAN),
    "Gaussian SVM, C = 1, 12,001 points": lambda: svm.fit(*clouds(12_001, 2), C=1, kernel=GAUSSIAN),
    "AdaBoost, 100,000 rounds, 1,440 points": lambda: boosting.fit(
        *clouds(1440, 2), rounds=100_000
    ),
    "AdaBoost, 100,000 rounds, 1,441 points": lambda: boosting.fit(
        *clouds(1441, 2), rounds=100_000
    ),
    "`Spectrum`, 1,000 strings of 5,000": lambda: strings.Spectrum()(texts(1000, 5000)),
    "`Spectrum`, 1,000 strings of 5,001": lambda: strings.Spectrum()(texts(1000, 5001)),
    "`Subsequence`, 100 strings of 223": lambda: strings.Subsequence()(texts(100, 223)),
    "`Subsequence`, 100 strings of 224": lambda: strings.Subsequence()(texts(100, 224)),
    "Cubic SVM, C = 1, 2,000 ages and incomes": lambda: svm.fit(
        *ages_and_incomes(2000), C=1, kernel=kernels.Polynomial()
    ),
    "Gaussian SVM, C = 1e10, 2,000 points": lambda: svm.fit(
        *clouds(2000, 2), C=1e10, kernel=GAUSSIAN
    ),
    "Gaussian SVM, hard margin, 2,000 points": lambda: svm.fit(*clouds(2000, 2), kernel=GAUSSIAN),
}


def report(name: str) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    start = time.perf_counter()
    try:
        with threadpool_limits(1):
            CALLS[name]()
        outcome = "answered"
    except ValueError:
        outcome = "refused"
    seconds = time.perf_counter() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"| {name} | {outcome} | {seconds:.1f} s | {megabytes:,.0f} MB |", flush=True)


def main() -> None:
    print("| Call | Outcome | Time | Process's peak memory |\n|---|---|---|---|", flush=True)
    for name in CALLS:
        process = multiprocessing.get_context("spawn").Process(target=report, args=[name])
        process.start()
        process.join(CAP_SECONDS)
        if process.exitcode != 0:
            process.kill()
            print(f"| {name} | over a cap | | |", flush=True)


if __name__ == "__main__":
    main()
