"""Runs a measurement beside the real window, on a private X server."""

import os
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from companion.config.paths import Home
from tests.window.harness import start_display
from ui.bootstrap import Session
from ui.touch.launch import run_app

SIZE = (800, 480)


@contextmanager
def display():
    server, name = start_display(SIZE)
    os.environ.update(DISPLAY=name, SDL_AUDIODRIVER="dummy")
    try:
        yield
    finally:
        server.terminate()


def measure_in_window(measure, **options):
    """Calls `measure(session, shell)` on a thread of its own, with the practice table."""

    def direct(shell):
        try:
            measure(session, shell)
        finally:
            shell.post(shell.quit)

    with (
        display(),
        tempfile.TemporaryDirectory() as home,
        Session(Home(Path(home)), "practice", simulate_pins=True, **options) as session,
        ThreadPoolExecutor(1) as pool,
    ):
        runs = []
        run_app(session, SIZE, on_start=lambda shell: runs.append(pool.submit(direct, shell)))
        runs[0].result()


def show_times(name, seconds, target):
    ms = sorted(1000 * time for time in seconds)
    print(
        f"{name}: median {statistics.median(ms):.1f} ms, 99th percentile "
        f"{ms[int(0.99 * (len(ms) - 1) + 0.5)]:.1f} ms, worst {ms[-1]:.1f} ms "
        f"of {len(ms)} (target {target})"
    )
