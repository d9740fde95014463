import os
import sys

os.environ["QT_QPA_PLATFORM"] = os.environ.get("GMSCREEN_TEST_PLATFORM", "offscreen")
if sys.platform == "win32":  # where Qt, off screen, does not ask the system for its fonts
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile the app
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # tests leave the desktop's screen saver alone

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

import x_server
from gm import GM
from gmscreen import i18n
from gmscreen.campaign.rolling import Rolling
from gmscreen_ui.app.garbage import Collector
from gmscreen_ui.docks.forecast import panel as forecast_panel
from gmscreen_ui.docks.scene import fight_card
from gmscreen_ui.widgets import plot  # noqa: F401  # or a test's first chart would depend on those before it
from tools import compile_messages

collect_ignore = [] if sys.platform == "linux" else ["desktop"]  # those need an X server
if "PYTEST_XDIST_WORKER" not in os.environ:  # workers would rewrite it under each other
    compile_messages.main()
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# Hypothesis also draws literals from the modules loaded so far, and has no setting against it:
# any edit, or another order of tests, would change what a seed plays.
providers.is_local_module_file = lambda _path: False


def pytest_configure(config):
    if os.environ["QT_QPA_PLATFORM"] == "xcb" and "PYTEST_XDIST_WORKER" not in os.environ:
        config.add_cleanup(x_server.start().close)


@pytest.fixture(scope="session")
def collector():
    return Collector()


@pytest.fixture(autouse=True)
def garbage(collector):
    """Or the next test's writer thread might free this test's window."""
    yield
    collector.collect()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture
def gm(qtbot, monkeypatch):
    """A GM with no window yet. Forecasts are short, since they run behind every test that shows a scene."""
    monkeypatch.setattr(forecast_panel, "USUAL_FIGHTS", 300)
    monkeypatch.setattr(forecast_panel, "FIGHTS_IF_THEY_BREAK", 100)
    monkeypatch.setattr(forecast_panel, "FIGHTS_FOR_EACH_COUNT", 100)
    monkeypatch.setattr(fight_card, "FIGHTS", 100)
    driver = GM(qtbot)
    yield driver
    driver.quit()


@pytest.fixture
def ford(gm):
    """The Kosmos demo. Its rows are listed in `window/test_kosmos.py`."""
    return gm.open_demo("kosmos")


@pytest.fixture
def demo(gm):
    """The goblin demo, in round 2, on Grizzk's turn. The rows are:

    1 Fouinard, 2 Grizzk, 3 Captain Vorn, 4 Guard 1, 5 Morve, 6 Guard 2, 7 Guard 3 (knocked out),
    8 Pustule (in a crisis), 9 Guard 4, 10 Guard 5, 11 Guard 6.
    """
    return gm.open_demo("goblins")


@pytest.fixture
def table(gm):
    """The goblin demo under the default way of rolling: players call their totals, and the app rolls for foes."""
    return gm.open_demo("goblins", Rolling())


@pytest.fixture
def heroes(gm):
    """The same for Kosmos."""
    return gm.open_demo("kosmos", Rolling())
