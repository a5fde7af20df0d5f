"""What must hold on every screen: it asks for no commands, it fits, and axe-core finds nothing serious."""

import os
import re
from pathlib import Path

import pytest

from server.commands.table import COMMANDS

from .tour import tour

_NAMES = "|".join(COMMANDS)
_TERMINAL_TALK = re.compile(
    rf"\b(?:[Tt]ype|[Rr]un|[Ss]ee|[Tt]ry|with):? +:?(?:{_NAMES})\b"  # "Type review", or "see scores"
    rf"|\b(?:{_NAMES}) (?:[A-Z]{{2,5}}\b|\[)"  # A usage line, such as "replay ID"
    r"|\b[Pp]ress \w\b|Esc cancels|Ctrl-L|hjkl|\(u [a-z]\d"
)
# A room's invitation may say how a friend at a terminal joins, which is no request to the reader.
_WORDS_ON_SHOW = """[...document.querySelectorAll('header, main:not([hidden]), dialog[open]')]
    .map((each) => each.innerText.replace(document.querySelector('#terminal')?.innerText ?? '', ''))
    .join('\\n')"""
_TOO_WIDE = """[...document.querySelectorAll('html, #home, dialog[open], dialog[open] > .body')]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id || each.tagName)"""
_AXE = """(document.documentElement.dataset.theme = arguments[0], axe.run(
    document.querySelector('dialog[open]') ?? {exclude: '.board > div:nth-child(n + 4)'},
    {resultTypes: ['violations'], ...arguments[1]},
).then(({ violations }) => violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))))"""


@pytest.mark.parametrize(
    "words",
    ["Type name NAME now", "see scores daily", "; replay ID shows one", "press n (new)", "(u c4 unflags it)"],
)
def test_the_check_for_terminal_talk_notices_it(words):
    assert _TERMINAL_TALK.search(words)


def test_no_screen_asks_for_a_command_or_is_wider_than_the_smallest_phone(tab, server):
    tab.devtools(
        "Emulation.setDeviceMetricsOverride", width=320, height=568, deviceScaleFactor=1, mobile=False
    )
    faults = {}
    for screen in tour(tab, server, "Wanda"):
        faults[screen] = _TERMINAL_TALK.findall(tab.value(_WORDS_ON_SHOW)) + tab.value(_TOO_WIDE)
    assert len(faults) > 30
    assert not {screen: found for screen, found in faults.items() if found}


def test_axe_finds_nothing_serious_on_any_screen_in_either_theme(tab, server):
    source = Path(os.environ.get("NODE_PATH", ""), "axe-core/axe.min.js")
    if not source.exists():
        pytest.skip("needs axe-core, in the folder that NODE_PATH names")
    faults = {}
    for screen in tour(tab, server, "Axel"):
        if not tab.value("'axe' in window"):
            tab.devtools("Runtime.evaluate", expression=source.read_text())
        faults[screen, "dark"] = tab.value(_AXE, "dark", {"runOnly": ["color-contrast"]})
        faults[screen, "light"] = tab.value(_AXE, "light", {})
    assert not {view: found for view, found in faults.items() if found}
    tab.value("document.querySelector('#sheet-title').style.color = '#ddd'")
    assert tab.value(_AXE, "light", {}) == ["color-contrast: #sheet-title"]
