"""Recaps in the benchmark, on a campaign whose log is cut into evenings."""

import statistics
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from gmscreen.campaign.model import Evening
from gmscreen.games import game_of, recaps_of
from gmscreen.recap import report
from gmscreen.storage import format as layout

ENTRIES_AN_EVENING = 700
SAMPLES = 9


def _median_ms(work: Callable[[], object], samples: int = SAMPLES) -> float:
    times = []
    for _sample in range(samples):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def measure(path: Path) -> dict[str, float]:
    saved = layout.read(path)
    (demo,) = saved.campaign.evenings.values()
    first_night = datetime(2020, 1, 4, 20, tzinfo=UTC)
    played = [replace(demo, began=first_night)]
    for week, first in enumerate(range(ENTRIES_AN_EVENING, len(saved.log), ENTRIES_AN_EVENING), 1):
        played.append(Evening(f"from-{first}", first, first_night + timedelta(weeks=week)))
    campaign = saved.campaign.with_documents(((each.table, each.id), each) for each in played)
    recaps, vocabulary = recaps_of(campaign, saved.log), game_of(campaign).vocabulary
    return {
        "Recap of a recent evening, ms": _median_ms(lambda: recaps.page(played[-2])),
        "The players’ version, ms": _median_ms(lambda: recaps.page(played[-2], for_players=True)),
        "Recap of an evening with scenes, the first time, ms": _median_ms(lambda: recaps.page(played[0]), 1),
        "Report on the last fight, ms": _median_ms(
            lambda: report.of_last_fight(saved.log.as_it_stands(), campaign, vocabulary)
        ),
    }
