"""Behind an HTTPS proxy."""

import ssl
import sys

import httpx
import pytest

from games.common.limits import ADDRESS_WRONG_CODES
from games.engine.record import verify
from tests.operations.helpers import ROOT, run, succeeds
from tests.support.device import Device, play_over_sockets
from tests.support.server import Server
from tests.support.services import TlsProxy


def test_check_deploy_is_clean(tmp_path):
    environment = {"YAHTZEE_DATA_DIR": str(tmp_path), "YAHTZEE_PUBLIC_URL": "https://example.org"}
    check = (sys.executable, ROOT / "manage.py", "check", "--deploy")
    assert "no issues (0 silenced)" in succeeds(run(*check, environment=environment))


def test_a_game_through_nginx(tmp_path):
    proxy = TlsProxy()
    server = Server(tmp_path / "data", "--public-url", proxy.url, YAHTZEE_TRUSTED_PROXIES="1")
    proxy.upstream_port = server.port
    with proxy, server:
        tls = ssl.create_default_context(cafile=proxy.certificate)
        host, guest = Device(proxy.url, verify=tls), Device(proxy.url, verify=tls)
        code = host.create()
        lobby = host.get(f"/r/{code}/")
        assert f"{proxy.url}/r/{code}/" in lobby.text
        assert "max-age" in lobby.headers["Strict-Transport-Security"]
        assert [cookie.secure for cookie in host.http.cookies.jar] == [True, True]

        guest.join(code)
        host.move(code, action="start")
        with host.room_socket(code, ssl=tls) as first, guest.room_socket(code, ssl=tls) as second:
            play_over_sockets([first, second])
        verify(guest.record(code))

        round_the_proxy = httpx.get(f"{server.url}/rules/", trust_env=False)
        assert round_the_proxy.headers["Location"] == f"{proxy.url}/rules/"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted_for"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.99, 192.0.2.1", "192.0.2.1"),
    ],
    ids=["not configured", "one proxy", "one proxy and a claim of the client's own"],
)
def test_which_address_a_limit_counts(new, settings, proxies, forwarded, counted_for):
    settings.TRUSTED_PROXIES = proxies
    for _ in range(ADDRESS_WRONG_CODES.most):
        ADDRESS_WRONG_CODES.spend(counted_for)
    guess = new(limited=True).get("/r/BBBBBB/", headers={"X-Forwarded-For": forwarded})
    assert guess.status_code == 429
