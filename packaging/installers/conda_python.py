"""Unpacks conda-forge's Python for Windows on any system: conda_python.py FOLDER VERSION."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

import rattler  # type: ignore[import-not-found]

from installers.project import CACHE


async def unpack(folder: Path, version: str) -> None:
    records = await rattler.solve(["conda-forge"], [f"python={version}"], platforms=["win-64", "noarch"])
    await rattler.install(
        records, folder, cache_dir=CACHE / "conda", platform=rattler.Platform("win-64"), show_progress=False
    )


def keep_licences(folder: Path) -> None:
    """Conda leaves them in its cache, and they must ship with the libraries."""
    for path in (folder / "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        texts = Path(record["extracted_package_dir"], "info", "licenses")
        if texts.exists():
            shutil.copytree(texts, folder / "conda-licences" / record["name"])


if __name__ == "__main__":
    asyncio.run(unpack(Path(sys.argv[1]), sys.argv[2]))
    keep_licences(Path(sys.argv[1]))
    os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
