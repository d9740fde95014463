"""The processes that play the batches."""

import gc
import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from gmscreen.forecast.battle import Setup
from gmscreen.forecast.tally import Tally, batches, play_batch

MOST_WORKERS = 4
_WORTH_A_POOL = 1000


def usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def start(workers: int, polite: bool = False) -> ProcessPoolExecutor:
    """Polite workers give way to the window. They are spawned, because forking a Qt process is unsafe."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare_worker, (polite,))


def _prepare_worker(polite: bool) -> None:
    if polite and hasattr(os, "nice"):
        os.nice(5)
    gc.disable()  # battles leave no cycles, and scanning the remembered answers is slow
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def forecast(setup: Setup, fights: int, seed: int, workers: int | None = None) -> Tally:
    workers = workers or (usual_workers() if fights > _WORTH_A_POOL else 1)
    total, play = Tally(), partial(play_batch, setup, seed)
    numbers, sizes = zip(*batches(fights), strict=True)
    if workers == 1:
        tallies = list(map(play, numbers, sizes))
    else:
        with start(workers) as pool:
            tallies = list(pool.map(play, numbers, sizes))
    for tally in tallies:
        total.add(tally)
    return total
