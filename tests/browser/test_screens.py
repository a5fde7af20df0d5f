"""What must hold on every screen: it asks for no commands, it fits, and axe-core finds nothing serious."""

import os
import re
from pathlib import Path

import pytest

from server.commands.table import COMMANDS

from .chromium import DESKTOP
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
# The arguments are a theme, and the rules to run. By default those are all that can find something serious.
_AXE = """(document.documentElement.dataset.theme = arguments[0], axe.run(
    document.querySelector('dialog[open]') ?? {exclude: '.board > div:nth-child(n + 4)'},
    {resultTypes: ['violations'], preload: false, runOnly: arguments[1] ?? axe._audit.rules
        .filter(({ enabled, tags }) => enabled && !tags.some((tag) => /experimental|deprecated/.test(tag)))
        .filter(({ impact }) => ['serious', 'critical'].includes(impact)).map(({ id }) => id)},
).then(({ violations }) => violations
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))))"""
_SMALLEST = (320, 568)


@pytest.mark.parametrize(
    "words",
    ["Type name NAME now", "see scores daily", "; replay ID shows one", "press n (new)", "(u c4 unflags it)"],
)
def test_the_check_for_terminal_talk_notices_it(words):
    assert _TERMINAL_TALK.search(words)


def test_no_screen_asks_for_a_command_or_overflows_a_small_phone_or_fails_axe_in_either_theme(tab, server):
    axe = Path(os.environ.get("NODE_PATH", ""), "axe-core/axe.min.js")
    tab.become(_SMALLEST)
    faults = {}
    for screen in tour(tab, server, "Wanda"):
        faults[screen] = _TERMINAL_TALK.findall(tab.value(_WORDS_ON_SHOW)) + tab.value(_TOO_WIDE)
        if axe.exists():
            tab.become(
                DESKTOP
            )  # A phone keeps the standings and the chat in a drawer, where axe sees neither.
            faults[screen] += _axe_faults(tab, axe)
            tab.become(_SMALLEST)
    assert len(faults) > 30
    assert not {screen: found for screen, found in faults.items() if found}
    if not axe.exists():
        pytest.skip("all passed but axe-core, which must be in the folder that NODE_PATH names")
    tab.value("document.querySelector('#sheet-title').style.color = '#ddd'")
    tab.value("document.querySelector('#sheet-close').replaceChildren()")
    assert _axe_faults(tab, axe) == ["button-name: #sheet-close", "color-contrast: #sheet-title"]


def _axe_faults(tab, source):
    if not tab.value("'axe' in window"):
        tab.devtools("Runtime.evaluate", expression=source.read_text())
    return tab.value(_AXE, "dark", ["color-contrast"]) + tab.value(_AXE, "light", None)
