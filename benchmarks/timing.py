"""Clocks and gauges for the benchmarks."""

import statistics
import threading
import time
from contextlib import contextmanager

import psutil


def seconds(work, *arguments, **named):
    started = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - started


def median_ms(work, inputs):
    return statistics.median(seconds(work, one) for one in inputs) * 1000


@contextmanager
def peak_memory(pid, every=0.1):
    """Less the files that the process maps, which the system takes back when it needs to."""
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(every):
            try:
                memory = psutil.Process(pid).memory_info()
            except psutil.NoSuchProcess:
                return
            peak[0] = max(peak[0], memory.rss - memory.shared)

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()
