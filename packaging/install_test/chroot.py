"""Clean Debian machines. Each is made once, and every test gets a layer over it that is thrown away."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from installers import host
from installers.project import CACHE

USER = "Éloïse"
HOME = PurePosixPath("/home", USER)
_ID = "1000"


class Chroot:
    def __init__(self, root: Path) -> None:
        self.root = root

    def outside(self, path: str | PurePosixPath) -> Path:
        return self.root / PurePosixPath(path).relative_to("/")

    def receive(self, file: Path) -> str:
        shutil.copy(file, self.outside("/tmp"))
        return f"/tmp/{file.name}"

    def as_root(self, *command: str) -> str:
        bare = ("PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive", "LC_ALL=C.UTF-8")
        return host.run("chroot", self.root, "env", "-i", *bare, *command)

    def start(self, *command: str, env: Mapping[str, str], output: Path) -> subprocess.Popen[bytes]:
        """As an ordinary French user. A file takes the output, since wine's daemons would hold a pipe open."""
        session = {"PATH": "/usr/bin", "HOME": str(HOME), "USER": USER, "LANG": "fr_FR.UTF-8", **env}
        settings = [f"{name}={value}" for name, value in session.items()]
        enter = ["chroot", f"--userspec={_ID}:{_ID}", str(self.root), "env", "-i", f"--chdir={HOME}"]
        with output.open("ab") as file:
            return subprocess.Popen(
                [*enter, *settings, *command], stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )

    def as_user(self, *command: str, env: Mapping[str, str]) -> str:
        with tempfile.NamedTemporaryFile() as file:
            code = self.start(*command, env=env, output=Path(file.name)).wait(timeout=600)
            printed = file.read().decode(errors="replace")
        if code:
            sys.exit(f"{printed}\nExit code {code}: {' '.join(command)}")
        return printed


def pristine(suite: str, *packages: str, finish: Callable[[Chroot], None] | None = None) -> Path:
    def fill(root: Path) -> None:
        host.run("debootstrap", "--variant=minbase", suite, root, _mirror())
        (root / "etc/dpkg/dpkg.cfg.d/fast").write_text("force-unsafe-io\n")
        with _running(root) as chroot:
            chroot.as_root("apt-get", "update", "-qq")
            chroot.as_root(*host.APT_INSTALL, "locales", *packages)
            chroot.as_root("localedef", "-i", "fr_FR", "-f", "UTF-8", "fr_FR.UTF-8")
            chroot.as_root("useradd", "--uid", _ID, "--create-home", "--home-dir", str(HOME), "eloise")
            if finish:
                finish(chroot)

    return host.cached(suite, packages, fill)


@contextmanager
def disposable(original: Path) -> Iterator[Chroot]:
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        changes, work, root = (host.emptied(Path(name, part)) for part in ("changes", "work", "root"))
        layers = f"lowerdir={original},upperdir={changes},workdir={work}"
        with _mounted("overlay", root, "-o", layers), _running(root) as chroot:
            yield chroot


@contextmanager
def _running(root: Path) -> Iterator[Chroot]:
    (root / "dev/shm").mkdir(exist_ok=True)
    with _mounted("proc", root / "proc"), _mounted("tmpfs", root / "dev/shm"):
        yield Chroot(root)


@contextmanager
def _mounted(kind: str, place: Path, *options: str) -> Iterator[None]:
    host.run("mount", "-t", kind, *options, kind, place)
    try:
        yield
    finally:
        host.run("umount", "--lazy", place)


def _mirror() -> str:
    """The one this machine's apt uses."""
    mirrors = host.run("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        sys.exit("apt knows no Debian mirror. The install test needs Debian, after apt-get update.")
    return mirrors[0]
