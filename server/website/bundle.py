"""Joins the page's files into one HTML document when the server starts, so that one request loads it all.

A browser learns of a module only from the module that imports it, so separate files cost round trips for
each level of imports. Here each module becomes a function that returns its exports, placed after those that
it imports. That needs no JavaScript parser, because the modules keep to these forms, each starting a line:

    import { one, two as other } from "./module.js";
    import * as module from "./module.js";
    export const NAME, export function NAME, export async function NAME, export class NAME

Comments that fill their lines are left out, so no line of a template literal may look like one.
"""

import base64
import hashlib
import re
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

_SCRIPT = re.compile(r'<script type="module" src="/static/([\w-]+)\.js"></script>')
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="/static/([\w-]+\.css)">')
_IMAGE = re.compile(r"/static/([\w-]+\.svg)")
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/ *)\n", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "\./([\w-]+)\.js";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|.*(?:</script|<!--).*", re.MULTILINE)


class BundledPage(NamedTuple):
    """The whole page as one document."""

    html: str
    version: str  # This changes whenever the document does, and the page's script can read it.
    policy: str  # The content security policy, which allows this document's scripts and styles alone.


def bundle_page(folder: Path) -> BundledPage:
    """Return a folder's index.html, with its scripts, style sheets and images inside it."""

    def read(name: str) -> str:
        source = _COMMENT.sub("", (folder / name).read_text("utf-8"))
        return _IMAGE.sub(lambda image: _data_url(folder / image[1]), source)

    html = read("index.html")
    styles = {name: read(name) for name in _STYLE_SHEET.findall(html)}
    scripts = {}
    for entry in _SCRIPT.findall(html):
        modules = {entry: read(f"{entry}.js")}
        while missing := set().union(*map(_imported_by, modules.values())) - modules.keys():
            modules |= {name: read(f"{name}.js") for name in sorted(missing)}
        scripts[entry] = _join_modules(modules)
    version = hashlib.sha256(repr((html, styles, scripts)).encode()).hexdigest()[:16]
    html = _STYLE_SHEET.sub(lambda link: f"<style>{styles[link[1]]}</style>", html)
    html = _SCRIPT.sub(
        lambda tag: f'<script type="module" data-version="{version}">{scripts[tag[1]]}</script>', html
    )
    policy = (
        f"default-src 'none'; script-src {_hashes(scripts)}; style-src {_hashes(styles)}; img-src data:;"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return BundledPage(html, version, policy)


def _imported_by(source: str) -> list[str]:
    return [match[3] for match in _IMPORT.finditer(source)]


def _join_modules(modules: dict[str, str]) -> str:
    """Return one script that runs each module after those that it imports. A cycle raises ValueError."""
    order = TopologicalSorter({name: _imported_by(source) for name, source in modules.items()})
    functions = (
        f'modules["{name}"] = {_as_expression(name, modules[name])};\n' for name in order.static_order()
    )
    return "const modules = {};\n" + "".join(functions)


def _as_expression(name: str, source: str) -> str:
    """Return a JavaScript expression that runs a module and gives its exports."""
    exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
    source = _EXPORT.sub(r"\1", _IMPORT.sub(_import_as_constant, source))
    if unsupported := _UNSUPPORTED.search(source):
        raise ValueError(f"{name}.js has a line that cannot be bundled: {unsupported[0]}")
    return f"(() => {{\n{source}return {{ {exports} }};\n}})()"


def _import_as_constant(match: re.Match[str]) -> str:
    whole_module, names, module = match.groups()
    return f'const {whole_module or names.replace(" as ", ": ")} = modules["{module}"];'


def _data_url(image: Path) -> str:
    return "data:image/svg+xml," + quote(image.read_text("utf-8").strip(), safe="/=:,")


def _hashes(sources: dict[str, str]) -> str:
    digests = (hashlib.sha256(source.encode()).digest() for source in sources.values())
    return " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)
