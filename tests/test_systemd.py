"""The units in docs/systemd, checked by systemd itself."""

import subprocess

import pytest

from .support.process import ROOT
from .system.programs import installed


@pytest.fixture
def units(tmp_path):
    """Copies whose programs exist, since that is checked too."""
    for command in ("server", "admin"):
        (tmp_path / f"minesweeper-{command}").touch(mode=0o755)
    for unit in (ROOT / "docs" / "systemd").iterdir():
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/minesweeper/bin", str(tmp_path)))
    return sorted(tmp_path.glob("*.*"))


def analyse(*arguments):
    return subprocess.run(
        [installed("systemd-analyze", "systemd"), *arguments], capture_output=True, text=True
    )


def test_the_units_are_valid(units):
    verified = analyse("verify", *units)
    assert (len(units), verified.returncode) == (3, 0), verified.stderr
    assert "minesweeper" not in verified.stderr  # an unknown setting is only a warning


def test_the_server_is_confined(units, tmp_path):
    rated = analyse("security", "--offline=yes", "--threshold=20", tmp_path / "minesweeper.service")
    assert rated.returncode == 0, rated.stdout + rated.stderr
