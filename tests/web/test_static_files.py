import re
from pathlib import Path

import pytest

from tests.support.device import Device

STATIC = Path(__file__).parents[2] / "static"
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@pytest.fixture
def phone(server):
    device = Device(server.url)
    device.static = re.search(r"/static/\w+/", device.get("/").text)[0]
    return device


@pytest.mark.parametrize("accepted", ["gzip, br", "identity"])
def test_every_file_arrives_whole_and_may_be_kept(phone, accepted):
    files = [path for path in STATIC.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == set(TYPES)
    for path in files:
        address = phone.static + path.relative_to(STATIC).as_posix()
        answer = phone.get(address, headers={"Accept-Encoding": accepted})
        assert answer.content == path.read_bytes(), path
        is_gzipped = "gzip" in accepted and path.suffix in (".css", ".js")
        assert ("Content-Encoding" in answer.headers) == is_gzipped
        assert answer.headers["Content-Type"].partition(";")[0] == TYPES[path.suffix]
        assert set(answer.headers["Cache-Control"].split(", ")) == {"public", "max-age=31536000"}
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert "Set-Cookie" not in answer.headers


def test_nothing_else_is_served(phone):
    for name in ("", "css/", "css/none.css", "%2e%2e/manage.py", "..%2fmanage.py", "%ff%00"):
        assert phone.get(phone.static + name).status_code == 404, name
    assert phone.get("/static/earlier/css/base.css").status_code == 404
    assert phone.post(f"{phone.static}css/base.css").status_code == 405
    assert phone.http.head(f"{phone.static}css/base.css").raise_for_status().content == b""
