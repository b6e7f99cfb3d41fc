"""The site function, with no browser."""

import gzip
import re

import pytest

from platewise_functions.web.assets import assets, version
from platewise_infra.local.stack import LocalStack

BASE = f"/app/{version()}"


@pytest.fixture
def site(stack):
    return stack.client(None)


@pytest.mark.parametrize("path", ["/", "/docs", "/worker.js", f"{BASE}/js/main.js"])
def test_every_file_comes_under_a_strict_policy(site, path):
    answer = site.get(path)
    policy = answer.headers["content-security-policy"]
    assert answer.status_code == 200
    assert "default-src 'none'" in policy
    assert "require-trusted-types-for 'script'" in policy
    assert not re.search(r"unsafe|http|\*", policy)
    assert answer.headers["x-content-type-options"] == "nosniff"
    assert not re.search("__[A-Z]+__", answer.text)


def test_a_page_is_checked_each_time_and_its_files_are_kept_for_good(site):
    page = site.get("/")
    again = site.get("/", headers={"if-none-match": page.headers["etag"]})
    assert (page.headers["cache-control"], again.status_code, again.content) == (
        "no-cache",
        304,
        b"",
    )
    files = re.findall(r'(?:href|src)="([^"]+)"', page.text)
    assert files
    for path in files:
        assert "immutable" in site.get(path).headers["cache-control"]


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("br, gzip", "gzip"), ("gzip;q=0.5", "gzip"), ("gzip; q=0", None), ("identity", None)],
)
def test_files_are_compressed_for_clients_that_take_it(site, accepted, encoding):
    answer = site.get(f"{BASE}/js/main.js", headers={"accept-encoding": accepted})
    assert answer.headers.get("content-encoding") == encoding
    assert answer.content == assets()["js/main.js"].body


@pytest.mark.parametrize(
    "path", [f"{BASE}/..%2Fsite.py", f"{BASE}/index.html", f"{BASE}/js", "/app/old/js/main.js"]
)
def test_only_this_releases_own_files_are_served(site, path):
    answer = site.get(path)
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_the_whole_app_is_within_the_first_loads_budget():
    # The sources are served too, for their old addresses, but a visit loads only their bundle.
    loaded = [asset for name, asset in assets().items() if not name.startswith(("js/", "css/"))]
    assert 50_000 < sum(len(gzip.compress(asset.body)) for asset in loaded) < 200_000


def test_no_file_names_another_site():
    found = {url for a in assets().values() for url in re.findall(rb"https?://[^\"')\s]+", a.body)}
    assert found == {b"http://www.w3.org/2000/svg"}


def test_the_page_is_told_where_to_sign_in(site):
    assert 'name="cognito-domain" content=""' in site.get("/").text
    variables = {"COGNITO_DOMAIN": "https://login.example", "COGNITO_CLIENT_ID": 'a"b'}
    with LocalStack(variables=variables) as deployed:
        page = deployed.client(None).get("/")
    assert 'name="cognito-domain" content="https://login.example"' in page.text
    assert 'name="cognito-client" content="a&quot;b"' in page.text
    assert "connect-src 'self' https://login.example;" in page.headers["content-security-policy"]
