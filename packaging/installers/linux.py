"""The .deb and the portable archive, from one frozen folder."""

import os
import platform
import shutil
import sys
import tarfile
from datetime import date
from pathlib import Path

import dev
from installers import contents, freeze, host, licences
from installers.project import APP_ID, AUTHORS, BUILD, DEB, HERE, ICON, ICONS, PORTABLE, VERSION

MOST_MEGABYTES = 60
_FILES = HERE / "linux_files"
_HOME = Path("usr/lib/gmscreen")


def frozen() -> Path:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("The Linux packages are built on x86-64 Linux.")
    host.need("binutils", "libcups2", *dev.LIBRARIES.values())
    if Path(sys.base_prefix) == Path("/usr"):  # Debian keeps the shared library apart
        host.need(f"libpython3.{sys.version_info.minor}")
    folder = freeze.for_this_system() / "gmscreen"
    # Only Python's own files: stripping breaks the libraries that numpy's wheel has patched.
    inside = folder / "_internal"
    host.run("strip", *inside.glob("libpython*"), *inside.glob("**/lib-dynload/*.so"))
    (folder / licences.FILE_NAME).symlink_to(f"_internal/{licences.FILE_NAME}")
    return folder


def package() -> None:
    host.need("dpkg-dev", "desktop-file-utils", "appstream")
    os.umask(0o022)
    folder = frozen()
    host.announce("Packing the .deb and the portable archive")
    _pack_deb(folder)
    host.deliver(DEB, MOST_MEGABYTES)
    with tarfile.open(PORTABLE, "w:gz", compresslevel=6) as archive:
        archive.add(folder, f"gmscreen-{VERSION}", filter=_without_owner)
    host.deliver(PORTABLE)


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def _pack_deb(folder: Path) -> None:
    tree = host.emptied(BUILD / "deb" / "tree")
    shutil.copytree(folder, tree / _HOME, symlinks=True)
    host.emptied(tree / "usr/bin").joinpath("gmscreen").symlink_to("../lib/gmscreen/gmscreen")
    _add_desktop_files(tree / "usr/share", folder / licences.FILE_NAME)
    files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
    control = host.emptied(tree / "DEBIAN")
    (control / "md5sums").write_text(host.run("md5sum", *(f.relative_to(tree) for f in files), cwd=tree))
    kilobytes = sum(file.stat().st_size for file in files) // 1024
    (control / "control").write_text(
        _filled("control", libraries=_needed_packages(tree, files), kilobytes=kilobytes, maintainer=AUTHORS),
        encoding="utf-8",
    )
    host.run("chmod", "-R", "u=rwX,go=rX", tree)
    host.run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, DEB)


def _add_desktop_files(share: Path, notice: Path) -> None:
    entry, metainfo = share / "applications/gmscreen.desktop", share / f"metainfo/{APP_ID}.metainfo.xml"
    copies = {
        entry: _FILES / "gmscreen.desktop",
        share / "mime/packages/gmscreen.xml": _FILES / "mime.xml",
        share / "doc/gmscreen/copyright": notice,
        share / "icons/hicolor/scalable/apps/gmscreen.svg": ICON,
        **{
            share / f"icons/hicolor/{n}x{n}/apps/gmscreen.png": ICONS / f"{n}.png" for n in (48, 64, 128, 256)
        },
    }
    for target, source in copies.items():
        shutil.copyfile(source, host.emptied(target.parent) / target.name)
    host.emptied(metainfo.parent)
    metainfo.write_text(_filled("metainfo.xml", id=APP_ID, date=date.today()), encoding="utf-8")
    host.run("desktop-file-validate", entry)
    host.run("appstreamcli", "validate", "--no-net", metainfo)


def _filled(template: str, **values: object) -> str:
    return (_FILES / template).read_text(encoding="utf-8").format(version=VERSION, **values)


def _needed_packages(tree: Path, files: list[Path]) -> str:
    """Read from the binaries. A library that is neither carried nor installed stops the build."""
    binaries = [file for file in files if ".so" in file.suffixes or file == tree / _HOME / "gmscreen"]
    binaries = [binary for binary in binaries if contents.GTK_PLUGIN not in binary.name]
    (host.emptied(tree.parent / "debian") / "control").write_text("Source: gmscreen\n")
    carried = {f"-l{binary.parent}" for binary in binaries}
    found = host.run("dpkg-shlibdeps", "-O", "--ignore-missing-info", *carried, *binaries, cwd=tree.parent)
    return found.strip().removeprefix("shlibs:Depends=")
