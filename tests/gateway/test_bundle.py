"""The page as one document."""

import base64
import gzip
import hashlib
import re

import pytest

from server.website.bundle import bundle_page

from .web import fetch

BROWSER = {"Accept-Encoding": "gzip, deflate"}


async def test_all_of_the_page_is_one_response_of_under_60_kb(server):
    answer = await fetch(server, "/", BROWSER)
    assert answer.headers["Content-Encoding"] == "gzip" and len(answer.body) < 60_000
    page = gzip.decompress(answer.body)
    assert page == (await fetch(server, "/")).body
    assert b"/static/" not in page, "the page must need no other file"


async def test_the_policy_allows_the_pages_own_scripts_and_styles_and_nothing_else(server):
    answer = await fetch(server, "/")
    policy = dict(rule.split(" ", 1) for rule in answer.headers["Content-Security-Policy"].split("; "))
    for tag in ("script", "style"):
        sources = re.findall(f"<{tag}[^>]*>(.*?)</{tag}>".encode(), answer.body, re.DOTALL)
        hashes = [base64.b64encode(hashlib.sha256(source).digest()).decode() for source in sources]
        assert sources and policy.pop(f"{tag}-src").split() == [f"'sha256-{each}'" for each in hashes]
    assert (policy.pop("img-src"), policy.pop("connect-src")) == ("data:", "'self'")
    assert "default-src" in policy and set(policy.values()) == {"'none'"}


async def test_a_browser_may_keep_the_page_and_a_reload_checks_it(server):
    headers = (await fetch(server, "/", BROWSER)).headers
    assert headers["Cache-Control"].startswith("max-age=") and headers["Vary"] == "Accept-Encoding"
    assert (await fetch(server, "/", BROWSER | {"If-None-Match": headers["ETag"]})).status == 304


@pytest.fixture
def bundle(tmp_path):
    def bundle(main, other="export const one = 1;\n"):
        (tmp_path / "index.html").write_text('<script type="module" src="/static/main.js"></script>')
        (tmp_path / "main.js").write_text(main)
        (tmp_path / "other.js").write_text(other)
        return bundle_page(tmp_path)

    return bundle


def test_the_version_follows_the_code_of_every_module_and_not_its_comments(bundle):
    main = 'import { one } from "./other.js";\n'
    version = bundle(main).version
    assert bundle(f"// A note.\n/**\n * Another.\n */\n{main}").version == version
    assert bundle(main, "export const one = 2;\n").version != version


def test_code_between_two_comments_is_kept(bundle):
    assert "kept();" in bundle("/** @type {One} */ (one).call();\nkept();\n/** A note. */\n").html


@pytest.mark.parametrize(
    "line", ["export default 1;", "export let one;", 'import one from "./other.js";', 'say("</script>");']
)
def test_a_line_that_cannot_be_bundled_is_named(bundle, line):
    with pytest.raises(ValueError, match=f"main.js .*{re.escape(line)}"):
        bundle(f"{line}\n")
