import subprocess

from server.protocols.prometheus import Metric, encode_metrics

from ..system.programs import installed

METRICS = [
    Metric("minesweeper_lag_seconds", "A \\ and a\nline end.", 0.25),
    Metric("minesweeper_refusals_total", "By cause.", {"full": 2, 'a "b"\n': 0}, "cause"),
]


def test_gauges_counters_and_labels():
    assert encode_metrics(METRICS).decode().splitlines() == [
        r"# HELP minesweeper_lag_seconds A \\ and a\nline end.",
        "# TYPE minesweeper_lag_seconds gauge",
        "minesweeper_lag_seconds 0.25",
        "# HELP minesweeper_refusals_total By cause.",
        "# TYPE minesweeper_refusals_total counter",
        'minesweeper_refusals_total{cause="full"} 2',
        r'minesweeper_refusals_total{cause="a \"b\"\n"} 0',
    ]


def test_promtool_finds_nothing_wrong():
    command = [installed("promtool", "prometheus"), "check", "metrics"]
    checked = subprocess.run(command, input=encode_metrics(METRICS), capture_output=True)
    assert (checked.returncode, checked.stderr) == (0, b"")
