"""The page, as a player sees it."""

from .chromium import ENTER, wait_for

_ROWS = """[...document.querySelectorAll('#board > div')].slice(1)
    .map((row) => [...row.querySelectorAll('i')].map((cell) => cell.dataset.sign).join(''))"""


class Tab:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def __getattr__(self, name):
        return getattr(self.browser, name)

    def open(self, path="/"):
        self.visit(self.site + path)
        self.await_text("main:not([hidden])")

    def run(self, command):
        self.type(":")
        self.insert(command)
        self.type(ENTER)

    def play(self, code):
        self.run(f"play {code}")
        self.await_text("#board")

    def press(self, label, within="body"):
        self.click(self.centre(f"{within} button", label))

    def rows(self):
        return self.value(_ROWS)

    def cell(self, name):
        return self.centre(f"#board [data-name={name}]")

    def await_sign(self, name, sign):
        self.box(f"#board [data-name={name}][data-sign='{sign}']")

    def await_gone(self, selector):
        wait_for(lambda: not self.text(selector))
