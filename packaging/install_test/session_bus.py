"""A Linux desktop's message bus, with a record of what is said on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from install_test import processes
from install_test.checks import wait_for
from install_test.chroot import Chroot

PACKAGES = ("dbus-daemon", "dbus-bin")
_SOCKET = "/tmp/bus"
ENVIRONMENT = {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={_SOCKET}"}
# It runs outside the chroot, where it brings the app no library, so it must accept another user.
_CONFIGURATION = """<busconfig>
  <listen>unix:path={socket}</listen>
  <policy context="default">
    <allow user="*"/> <allow send_destination="*" eavesdrop="true"/> <allow eavesdrop="true"/>
  </policy>
</busconfig>"""


@contextmanager
def recorded(chroot: Chroot, record: Path) -> Iterator[None]:
    socket = chroot.outside(_SOCKET)
    configuration = socket.with_suffix(".conf")
    configuration.write_text(_CONFIGURATION.format(socket=socket))
    with processes.in_background("dbus-daemon", f"--config-file={configuration}"):
        wait_for(socket.exists, "the message bus to start")
        with processes.in_background("dbus-monitor", "--address", f"unix:path={socket}", output=record):
            yield
