"""The disk image that holds the macOS app."""

import platform
import sys

from installers import freeze, host, licences
from installers.project import BUILD, DIST, NAME, VERSION


def package() -> None:
    if platform.system() != "Darwin":
        sys.exit("The macOS app is built on a Mac: elsewhere its signatures come out broken.")
    app = freeze.for_this_system() / f"{NAME}.app"
    host.run("codesign", "--verify", "--deep", app)
    volume = host.emptied(BUILD / "dmg")
    host.run("ditto", app, volume / app.name)
    host.run("ditto", app / "Contents" / "Resources" / licences.FILE_NAME, volume / licences.FILE_NAME)
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"gmscreen-{VERSION}-macos-{platform.machine()}.dmg"
    host.run("hdiutil", "create", "-volname", NAME, "-srcfolder", volume, "-format", "UDZO", "-ov", image)
    host.deliver(image)
