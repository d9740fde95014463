import sys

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
