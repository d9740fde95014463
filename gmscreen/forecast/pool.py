"""The processes that play the batches."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from gmscreen import system
from gmscreen.forecast.tally import Question, Tally, batches, play_batch

MOST_WORKERS = 4
_WORTH_A_POOL = 1000


def usual_workers() -> int:
    return min(system.cores(), MOST_WORKERS)


def start(workers: int, polite: bool = False) -> ProcessPoolExecutor:
    """Polite workers give way to the window. They are spawned, because forking a Qt process is unsafe."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare_worker, (polite,))


def _prepare_worker(polite: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl+C to all; the parent acts on it
    if polite:
        system.lower_priority()
    gc.disable()  # battles leave no cycles, and scanning the remembered answers is slow
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def forecast(question: Question, fights: int, seed: int, workers: int | None = None) -> Tally:
    workers = workers or (usual_workers() if fights > _WORTH_A_POOL else 1)
    total, play = Tally(), partial(play_batch, question, seed)
    numbers, sizes = zip(*batches(fights, question), strict=True)
    if workers == 1:
        tallies = list(map(play, numbers, sizes))
    else:
        pool = start(workers)
        try:
            with system.holding_back_interrupts():
                results = pool.map(play, numbers, sizes)
            tallies = list(results)
        finally:
            pool.shutdown(cancel_futures=True)
    for tally in tallies:
        total.add(tally)
    return total
