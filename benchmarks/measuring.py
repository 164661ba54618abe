"""Timing a whole `poolcast` process. It needs Linux, for the memory figure."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


MOST_MEGABYTES, MOST_SECONDS = 4000, 300


def measured(*arguments, status=0):
    """It fails if the process ends with another status, or goes over either cap."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        command = [sys.executable, "-m", "poolcast", *map(str, arguments)]
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors)
        # The kernel's own peak would start from this process's size, so it is read while the child runs.
        peak = 0
        while child.poll() is None:
            peak = max(peak, peak_megabytes(child.pid))
            if peak > MOST_MEGABYTES or time.perf_counter() - start > MOST_SECONDS:
                child.kill()
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        errors.seek(0)
        assert child.returncode == status, (arguments, peak, seconds, errors.read().decode()[-2000:])
    return f"{seconds:.2f} s, {peak:.0f} MB"


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return next((int(line.split()[1]) / 1024 for line in status.splitlines() if line.startswith("VmHWM")), 0)
