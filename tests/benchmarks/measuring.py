"""Times whole processes, side by side."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

ARMSBOOK = [sys.executable, "-m", "armsbook"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def cost_of(command, folder):
    """Wall time, and the peak memory of the largest process. The command must succeed."""
    with tempfile.TemporaryFile() as said:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        assert process.returncode == 0, f"{command} failed:\n{said.read().decode()[-2000:]}"
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def side_by_side(runs, *works):
    """The median cost of each piece of work. They take turns, so a busy moment falls on all alike."""
    rounds = [[work() for work in works] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def timed(work):
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)
