import sys
from types import SimpleNamespace

import pytest

import dev


def test_minimums_replace_the_pins_of_dependencies_and_leave_the_others():
    project = '[project]\ndependencies = ["PySide6-Essentials>=6.9.3", "tinydb>=4.8"]'
    pins = (
        'PySide6_Essentials==6.12.1; python_version >= "3.14"\nshiboken6==6.12.1\npytest==9\ntinydb==4.9.0\n'
    )
    assert dev.minimum_pins(project, pins).split() == [
        "PySide6-Essentials==6.9.3",
        "tinydb==4.8",
        "pytest==9",
    ]


def test_a_venv_is_made_anew_only_for_another_python(tmp_path):
    assert not dev.made_by_another_python(tmp_path)
    for minor, another in ((sys.version_info.minor, False), (1, True), (sys.version_info.minor + 1, True)):
        (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = 3.{minor}.2\n")
        assert dev.made_by_another_python(tmp_path) is another


@pytest.mark.parametrize("refused", [False, True])
def test_an_ordinary_user_gets_system_packages_through_sudo_or_is_told_which(monkeypatch, capsys, refused):
    asked = []
    monkeypatch.setattr(dev, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(dev.os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(dev.shutil, "which", lambda name: name != "xdotool")
    monkeypatch.setattr(dev.subprocess, "call", lambda command: asked.append(command) or refused)
    dev.install_system_packages(for_tests=True)
    assert {command[0] for command in asked} == {"sudo"}
    assert ("xdotool" in asked[-1], "sudo apt-get install" in capsys.readouterr().out) == (
        not refused,
        refused,
    )
