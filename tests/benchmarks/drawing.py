"""How long the page takes to redraw an Expert board, in Chromium with its CPU slowed four times.

A real page plays Expert in a window of 1280 by 800. The cell is one flag going on and off. The whole board is
a nearly finished game that is paused and resumed, which hides and shows every cell.

A redraw is timed from the start of the task that begins it, which is the right click for a flag and the
server's message for a board, to the end of that frame's style, layout and paint. The wait for the display's
next frame is left out, and so is rasterising. Other tasks that run before the timer hears of the frame's end,
such as a flag's sound and its acknowledgement, are counted too.
"""

from tests.browser.chromium import DESKTOP, HOST, RIGHT, chromium, wait_for
from tests.browser.tab import Tab
from tests.support.process import ServerProcess

from .figures import Target, spread
from .notation import board_code

SLOWDOWN, REDRAWS = 4, 15
ONE_CELL, WHOLE_BOARD = Target(50, 0.016), Target(50, 0.050)

_SPARSE = [(row, column) for row in range(1, 16, 4) for column in range(1, 30, 4)]
MOSTLY_OPEN = board_code(30, 16, (15, 3), [(0, 1), *_SPARSE])

# This runs before the page's own script, so its listeners come first. A message posted while a frame is being
# drawn arrives once that frame is painted. Style and layout are forced as the script ends, or the browser's
# next hit test would do them before the frame, untimed.
_TIMER = """
window.redraws = [];
let taskStart = 0;
const markStart = () => { taskStart = performance.now(); };
addEventListener("pointerdown", markStart, true);
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); this.addEventListener("message", markStart); }
};
window.timeRedraws = () => new MutationObserver(() => {
  const began = taskStart;
  let script;
  queueMicrotask(() => queueMicrotask(() => {
    document.elementFromPoint(0, 0);
    script = performance.now() - began;
  }));
  requestAnimationFrame(() => {
    const frameStart = performance.now(), { port1, port2 } = new MessageChannel();
    port1.onmessage = () => redraws.push(script + performance.now() - frameStart);
    port2.postMessage(0);
  });
}).observe(document.querySelector("#board"), { subtree: true, attributeFilter: ["data-sign"] });
"""


def time_redraws(tab, cause):
    """Return the seconds that each redraw took, where `cause()` brings one about."""
    times = []
    for _ in range(REDRAWS):
        tab.value("redraws.length = 0")
        cause()
        times.append(sum(wait_for(lambda: tab.value("redraws"))) / 1000)
    return times


def main():
    print(f"Redrawing Expert on the page, with Chromium's CPU slowed {SLOWDOWN} times")
    with chromium() as browser, ServerProcess("--port", "0=web") as server:
        tab = Tab(browser, f"http://{HOST}:{server.ports['web']}")
        tab.become(DESKTOP)
        tab.devtools("Page.addScriptToEvaluateOnNewDocument", source=_TIMER)
        tab.open()
        tab.play(MOSTLY_OPEN)
        tab.click(tab.cell("a1"))  # Only a game that has begun can be paused.
        mine = tab.cell("a2")
        tab.value("timeRedraws()")
        tab.devtools("Emulation.setCPUThrottlingRate", rate=SLOWDOWN)
        cell = time_redraws(tab, lambda: tab.click(mine, button=RIGHT))
        board = time_redraws(tab, lambda: tab.type("p"))
    for label, times, target in ("One cell", cell, ONE_CELL), ("The whole board", board, WHOLE_BOARD):
        print(f"  {label} (target: {target}): {spread(times)}{target.judge(times)}")
