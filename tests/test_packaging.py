"""Build an sdist and a wheel from it, install that, and use its commands far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import venv

import pytest

from server import __version__

from .support.process import ROOT

INSTALLED_NAMES = {"server": "minesweeper_server", "client": "minesweeper_client"}
TIMEOUT = 60
# Without these, nothing can lead an installed command back to the checkout or to real settings.
CLEAN_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MINESWEEPER_"))
}


def run(*command, cwd, **options):
    return subprocess.run(
        command, cwd=cwd, env=CLEAN_ENVIRONMENT, capture_output=True, text=True, timeout=TIMEOUT, **options
    )


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*.*"))
    return {path for path in files if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    # A copy, because a build leaves files behind, and stale ones would get into the next wheel.
    source, tools = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("tools")
    for folder in ("server", "client", "tests", "docs"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    pip = (sys.executable, "-m", "pip", "install", "--no-compile", "--retries=1", "--timeout=10")
    if run(*pip, "--target", tools, "setuptools>=70.1", cwd=source).returncode:
        pytest.skip("setuptools, the build backend, cannot be fetched")

    def build(kind, folder):
        hook = "import sys; sys.path[0] = sys.argv[1]; from setuptools import build_meta\n"
        hook += f"build_meta.build_{kind}('dist')"
        built = run(sys.executable, "-S", "-c", hook, tools, cwd=folder)
        assert built.returncode == 0, built.stdout + built.stderr
        (product,) = (folder / "dist").iterdir()
        return product

    assert run("tar", "xzf", build("sdist", source), cwd=source).returncode == 0
    (unpacked,) = source.glob(f"*-{__version__}")
    return build("wheel", unpacked)


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    """A virtual environment that holds the wheel and nothing else, not even pip."""
    environment = tmp_path_factory.mktemp("environment")
    venv.create(environment, symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", environment / "bin" / "python")
    install = run(*pip, "install", "--no-index", wheel, cwd=environment)
    assert install.returncode == 0, install.stdout + install.stderr
    return environment


@pytest.fixture
def site_packages(environment):
    (folder,) = environment.glob("lib/python*/site-packages")
    return folder


@pytest.fixture
def installed_server_port(environment, tmp_path):
    arguments = ["--host", "127.0.0.1", "--port", "0=lobby", "--data", ":memory:"]
    command = [environment / "bin" / "minesweeper-server", *arguments]
    with subprocess.Popen(
        command, cwd=tmp_path, env=CLEAN_ENVIRONMENT, stderr=subprocess.PIPE, text=True
    ) as server:
        # Killing a server that hangs ends the wait for its log, or for its exit.
        watchdog = threading.Timer(TIMEOUT, server.kill)
        watchdog.start()
        try:
            log = ""
            while not (listening := re.search(r"listening on 127\.0\.0\.1:(\d+)", log)):
                line = server.stderr.readline()
                assert line, f"the server did not start:\n{log}"
                log += line
            yield listening[1]
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()


@pytest.mark.parametrize("command", ["minesweeper-server", "minesweeper-client", "minesweeper-admin"])
def test_each_command_answers_help_and_version(environment, tmp_path, command):
    program = environment / "bin" / command
    assert f"usage: {command}" in run(program, "--help", cwd=tmp_path, check=True).stdout
    assert __version__ in run(program, "--version", cwd=tmp_path, check=True).stdout


def test_only_packages_with_our_own_names_are_installed(site_packages):
    installed = {path.name for path in site_packages.iterdir() if path.suffix != ".dist-info"}
    assert installed == set(INSTALLED_NAMES.values())


@pytest.mark.parametrize(("folder", "package"), INSTALLED_NAMES.items())
def test_every_module_and_the_page_are_installed(site_packages, folder, package):
    assert files_in(site_packages / package) == files_in(ROOT / folder)


def test_the_manual_is_installed(environment):
    assert files_in(environment / "share" / "doc" / "minesweeper-server") == files_in(ROOT / "docs")


def test_the_installed_client_plays_on_the_installed_server(environment, installed_server_port, tmp_path):
    # This board is made in a worker process, which must find the package under its installed name.
    lines = "json\nplay 20x20/60\nj10\n"
    client = environment / "bin" / "minesweeper-client"
    output = run(client, "127.0.0.1", installed_server_port, input=lines, cwd=tmp_path, check=True).stdout
    objects = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    replies = [item for item in objects if "ok" in item]
    assert [reply["ok"] for reply in replies] == [True, True, True], output
    assert replies[-1]["game"]["rows"][9][9] == "0"
