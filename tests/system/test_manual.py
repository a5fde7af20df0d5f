"""What the manual shows must work."""

import re
import subprocess
import sys

from server.commands.table import COMMANDS
from server.flags import server_parser
from server.play.refusals import ErrorCode

from ..benchmarks import numbered
from ..support.process import ROOT
from ..support.sockets import TIMEOUT_SECONDS


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


async def test_the_readmes_transcript_is_real(make_world):
    [transcript] = re.findall(
        r"```text\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL
    )
    player = make_world(seed=2).connect("marks")
    assert f"{player.greeting}3\n{await player.send('3')}4 1\n" == transcript
    assert "1│..1*1....│" in await player.send("4 1")


def test_the_bot_wins(shared_server):
    bot, _, _ = re.findall(r"```python\n(.*?)```", page("bots.md"), re.DOTALL)
    command = [sys.executable, "-c", bot, "127.0.0.1", str(shared_server.ports["marks"])]
    output = subprocess.check_output(command, text=True, timeout=TIMEOUT_SECONDS)
    assert re.fullmatch(r"won in [0-9.]+ seconds: 30x16-d4-[0-9a-f]+\n", output)


def test_the_loop_over_numbered_boards_wins_what_the_benchmark_does(shared_server):
    bot, loop, _ = re.findall(r"```python\n(.*?)```", page("bots.md"), re.DOTALL)
    program = "\n".join([*bot.splitlines()[:-4], loop.replace("1001", "3")])
    command = [sys.executable, "-c", program, "127.0.0.1", str(shared_server.ports["marks"])]
    output = subprocess.check_output(command, text=True, timeout=2 * TIMEOUT_SECONDS)
    assert output.splitlines() == [f"{numbered.wins(boards)} of {boards}" for boards in (1, 2)]


def test_the_racer_wins(shared_server):
    _, _, racer = re.findall(r"```python\n(.*?)```", page("bots.md"), re.DOTALL)
    command = [sys.executable, "-c", racer, "127.0.0.1", str(shared_server.ports["marks"]), "quick", "expert"]
    assert re.fullmatch(
        r"won in [0-9.]+ seconds\n", subprocess.check_output(command, text=True, timeout=2 * TIMEOUT_SECONDS)
    )


def test_every_error_is_listed():
    rows = page("json.md").partition("## Errors")[2].splitlines()
    listed = [
        code for row in rows if row.startswith("|") for code in re.findall(r"`(\w+)`", row.split("|")[1])
    ]
    assert sorted(listed) == sorted(["error", *ErrorCode])


def test_every_command_and_flag_is_described():
    text = "".join(page(f"{name}.md") for name in ("playing", "screen", "names", "rooms", "learning", "json"))
    text += page("operating.md")
    flags = set(re.findall(r"--[a-z-]+", server_parser().format_usage())) - {"--version"}
    assert [name for name in (*COMMANDS, *flags) if f"`{name}" not in text] == []


def test_every_limit_that_is_named_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("server/**/*.py"))
    names = re.findall(r"`([A-Z_]+)`", page("limits.md"))
    assert names and [name for name in names if not re.search(rf"^{name}\b", source, re.MULTILINE)] == []


def test_every_link_leads_somewhere():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", path.read_text(encoding="utf-8")):
            target = path.parent / file if file else path
            assert target.exists() and (not anchor or anchor in anchors(target)), (path.name, file, anchor)


def test_the_readme_lists_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    assert sorted(re.findall(r"\(docs/(.*?)\)", table)) == sorted(
        path.name for path in ROOT.glob("docs/*.md")
    )
