"""Behind an HTTPS proxy."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from games.common.limits import ADDRESS_WRONG_CODES
from games.engine.record import verify
from tests.operations.helpers import altered, open_room_socket, run, succeeds
from tests.operations.proxies import Caddy, NameServer, Nginx, deployed
from tests.support.device import Device, play_over_sockets
from tests.support.server import ROOT, Server, eventually, migrated
from tools.services import free_port

FEW_GUESSES = (
    "from games.common import limits; limits.ADDRESS_WRONG_CODES = limits.Limit('few', 3, 600)"
)


def test_check_deploy_is_clean(tmp_path):
    environment = {"YAHTZEE_DATA_DIR": str(tmp_path), "YAHTZEE_PUBLIC_URL": "https://example.org"}
    check = (sys.executable, ROOT / "manage.py", "check", "--deploy")
    assert "no issues (2 silenced)" in succeeds(run(*check, environment=environment))


def as_the_service_file_runs_it(folder, url):
    places = {"/var/lib/yahtzee": str(folder), "https://dice.example.org": url, "8000": "{port}"}
    unit = deployed("yahtzee.service", places)
    environment = dict(re.findall(r"(?m)^Environment=(\w+)=(.*)", unit))
    _, *arguments = re.search(r"(?m)^ExecStart=(.*)", unit)[1].split()
    data = migrated(Path(environment.pop("YAHTZEE_DATA_DIR")))
    return Server(data, command=altered(FEW_GUESSES, *arguments), **environment)


@pytest.fixture(scope="module", params=[Caddy, Nginx])
def proxy(request, tmp_path_factory):
    proxy, folder = request.param(), tmp_path_factory.mktemp("proxied")
    proxy.server = as_the_service_file_runs_it(folder / "data", proxy.url)
    proxy.upstream_port = proxy.server.port
    with proxy, proxy.server:
        yield proxy


def test_a_game_over_https(proxy):
    tls = proxy.tls()
    host, guest = Device(proxy.url, verify=tls), Device(proxy.url, verify=tls)
    code = host.create()
    lobby = host.get(f"/r/{code}/")
    assert f"{proxy.url}/r/{code}/" in lobby.text
    assert lobby.headers["Strict-Transport-Security"] == "max-age=31536000"  # this host alone
    assert [cookie.secure for cookie in host.http.cookies.jar] == [True, True]

    guest.join(code)
    host.move(code, action="start")
    with host.room_socket(code, ssl=tls) as first, guest.room_socket(code, ssl=tls) as second:
        play_over_sockets([first, second])
    verify(guest.record(code))


def test_plain_http_leads_to_https(proxy):
    to_the_proxy = httpx.get(f"http://127.0.0.1:{proxy.plain_port}/rules/", trust_env=False)
    assert re.fullmatch(r"https://127.0.0.1(:\d+)?/rules/", to_the_proxy.headers["Location"])
    round_the_proxy = httpx.get(f"{proxy.server.url}/rules/", trust_env=False)
    assert round_the_proxy.headers["Location"] == f"{proxy.url}/rules/"


@pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
def test_a_limit_counts_the_visitors_own_address_whatever_it_claims(proxy):
    def guesses(address, times):
        transport = httpx.HTTPTransport(local_address=address, verify=proxy.tls())
        with httpx.Client(transport=transport, trust_env=False, timeout=30) as client:
            for number in range(times):
                client.cookies.clear()  # a new device, so that only the address is counted
                claim = {"X-Forwarded-For": f"192.0.2.{number}"}
                yield client.get(f"{proxy.url}/r/BBBBBB/state.json", headers=claim).status_code

    assert list(guesses("127.0.0.2", 4)) == [404, 404, 404, 429]
    assert list(guesses("127.0.0.3", 1)) == [404]


@pytest.mark.parametrize("proxy", [Nginx], indirect=True)
def test_more_pages_stay_open_than_nginxs_usual_1024_connections_would_hold(proxy):
    tls = proxy.tls()
    code = Device(proxy.url, verify=tls).create()
    with ExitStack() as pages:
        for _ in range(600):  # two connections each
            open_room_socket(pages.enter_context(proxy.connect(tls)), proxy.url, code)


@pytest.mark.parametrize("proxy", [Nginx], indirect=True)
def test_visitors_on_ipv6_are_counted_by_their_own_address(proxy):
    def guess(host):
        url = f"https://{host}:{proxy.port}/r/BBBBBB/state.json"
        return httpx.get(url, verify=False, trust_env=False).status_code

    assert [guess("[::1]") for _ in range(4)] == [404, 404, 404, 429]
    assert guess("127.0.0.1") == 404


@pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
def test_nginx_finds_the_app_when_it_comes_back_on_another_address(own_server):
    def answer():
        return httpx.get(f"{proxy.url}/healthz", verify=False, trust_env=False).status_code

    with NameServer() as names:
        proxy, names.address = Nginx(), "127.0.0.2"
        proxy.upstream_host, proxy.upstream_port = "app", own_server.port
        proxy.resolver_port = names.server_address[1]
        with proxy:
            assert answer() == 502
            names.address = "127.0.0.1"
            eventually(lambda: answer() == 200)


@pytest.mark.parametrize("kind", [Caddy, Nginx])
def test_the_proxy_logs_no_address_even_when_the_server_is_down(kind):
    proxy = kind()
    proxy.upstream_port = free_port()
    with proxy:
        answer = httpx.get(f"{proxy.url}/r/KTMRPD/", verify=proxy.tls(), trust_env=False)
        proxy.stop()
        assert answer.status_code == 502 and "KTMRPD" not in proxy.log()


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
