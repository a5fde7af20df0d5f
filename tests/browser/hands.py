"""Input that WebDriver's actions cannot make: several buttons or fingers at once, flings and held keys."""

_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4, "back": 8, "forward": 16}


class Mouse:
    def __init__(self, tab, kind="mouse"):
        self._tab = tab
        self._kind = kind
        self._point = (0, 0)
        self._buttons = 0

    def over(self, cell):
        return self.at(self._tab.cell(cell))

    def at(self, point):
        self._point = point
        return self._send("mouseMoved", "none")

    def down(self, button, clicks=1):
        self._buttons |= _BUTTON_BITS[button]
        return self._send("mousePressed", button, clicks)

    def up(self, button, clicks=1):
        self._buttons &= ~_BUTTON_BITS[button]
        return self._send("mouseReleased", button, clicks)

    def _send(self, kind, button, clicks=0):
        x, y = self._point
        if kind == "mouseMoved":  # Chromium takes a move that names no button for one with none held.
            button = next((name for name, bit in _BUTTON_BITS.items() if self._buttons & bit), "none")
        state = {"button": button, "buttons": self._buttons, "clickCount": clicks, "pointerType": self._kind}
        self._tab.devtools("Input.dispatchMouseEvent", type=kind, x=x, y=y, **state)
        return self


def touch(tab, kind, *points, **options):
    """Start, Move or End a touch. The points are those of all the fingers that are then down."""
    fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
    tab.devtools("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers, **options)


def hold_key(tab, key, repeats, code=""):
    for count in range(1 + repeats):
        tab.devtools("Input.dispatchKeyEvent", type="keyDown", key=key, code=code, autoRepeat=count > 0)
    tab.devtools("Input.dispatchKeyEvent", type="keyUp", key=key)


def become_phone(tab, width, height):
    size = {"width": width, "height": height}
    tab.devtools("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, mobile=True, **size)
    tab.devtools("Emulation.setTouchEmulationEnabled", enabled=True)


def is_whole_on_screen(tab, selector):
    """Return whether all four corners of the first match are in the window, with nothing over them."""
    return tab.value(
        """(element => {
            const {left, top, right, bottom} = element.getBoundingClientRect();
            return [left + 6, right - 6].every((x) => [top + 6, bottom - 6].every(
                (y) => element.contains(document.elementFromPoint(x, y))));
        })(document.querySelector(arguments[0]))""",
        selector,
    )
