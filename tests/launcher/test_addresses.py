"""Which address the QR codes have. The adapters are made up, and no address is opened."""

import ctypes
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from games.common import addresses, routing
from tests.support.pages import unwrapped

WIFI, OTHER = "192.168.1.20", "10.8.0.2"


@pytest.fixture(autouse=True)
def nothing_remembered():
    def forget():
        for remembering in (found, default):
            remembering.cache_clear()

    found, default = addresses.lan_addresses, routing._default_adapter
    forget()
    yield
    forget()


@pytest.fixture
def beside_the_wifi(monkeypatch):
    def ranked(name, *, is_up=True, prefix=24, default="wifi"):
        adapters = [
            ifaddr.Adapter("other", name, [ifaddr.IP(OTHER, prefix, "Ethernet 2")]),
            ifaddr.Adapter("wifi", "Intel(R) Wi-Fi 6 AX201", [ifaddr.IP(WIFI, 24, "Wi-Fi")]),
        ]
        states = {"Ethernet 2": SimpleNamespace(isup=is_up), "Wi-Fi": SimpleNamespace(isup=True)}
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(routing, "_default_adapter", lambda: default)
        return addresses.lan_addresses()

    return ranked


def test_an_unplugged_cable_is_not_offered(beside_the_wifi):
    assert beside_the_wifi("Realtek PCIe GbE", is_up=False, default="other") == [WIFI]


@pytest.mark.parametrize(("default", "first"), [("wifi", WIFI), ("other", OTHER)])
def test_the_default_route_comes_first_whatever_the_names(beside_the_wifi, default, first):
    assert beside_the_wifi("Something new", default=default)[0] == first


@pytest.mark.parametrize("default", ["wifi", "other", None])
@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("WireGuard Tunnel", 24),
        ("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", 24),
        ("ZeroTier Virtual Port", 24),
        ("ztks5abcde", 24),
        ("utun4", 24),
        ("school", 32),
    ],
)
def test_a_tunnel_comes_last_even_with_the_default_route(beside_the_wifi, name, prefix, default):
    assert beside_the_wifi(name, prefix=prefix, default=default) == [WIFI, OTHER]


ROUTES = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
eth0\t00000000\t0100000A\t0003\t0\t0\t20100\t00000000\t0\t0\t0
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
"""


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_each_systems_table_is_read(monkeypatch, tmp_path, platform):
    def best_interface(destination, index):
        ctypes.cast(index, ctypes.POINTER(ctypes.c_ulong)).contents.value = 7

    (tmp_path / "route").write_text(ROUTES)
    said = SimpleNamespace(stdout="   route to: default\n  interface: wlan0\n      flags: <UP>\n")
    windows = SimpleNamespace(iphlpapi=SimpleNamespace(GetBestInterface=best_interface))
    monkeypatch.setattr(routing, "LINUX_TABLE", tmp_path / "route")
    monkeypatch.setattr(routing.subprocess, "run", lambda *_, **options: said)
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    monkeypatch.setattr(routing, "sys", SimpleNamespace(platform=platform))
    assert routing.has_default_route(ifaddr.Adapter("wlan0", "", [], index=7))
    assert not routing.has_default_route(ifaddr.Adapter("eth0", "", [], index=2))


@pytest.fixture
def laptop(db, client, monkeypatch):
    monkeypatch.setattr(addresses, "lan_addresses", lambda: [WIFI, OTHER])
    client.defaults.update(HTTP_HOST="127.0.0.1:8000", HTTP_ACCEPT_LANGUAGE="en")
    return client


def test_the_choice_is_offered_beside_a_code_and_every_code_follows_it(laptop):
    room = laptop.post("/rooms/").url
    club = laptop.post("/clubs/").url
    night = laptop.post(f"{club}nights/").url.removesuffix("host/")
    choice = laptop.get("/address/", HTTP_REFERER=f"http://127.0.0.1:8000{room}?key=k").text
    assert f'href="{room}"' in choice and f'value="{OTHER}"' in choice
    laptop.post("/address/", {"address": OTHER})
    for path in (room, f"{room}tv/", club, f"{night}host/", f"{night}screen/"):
        page = laptop.get(path).text
        assert f"http://{OTHER}:8000/" in page and WIFI not in page and "/address/" in page, path


def test_only_an_address_of_this_computer_and_a_page_of_this_site_are_taken(laptop):
    answer = laptop.post("/address/", {"address": "203.0.113.9", "next": "//other.test/"})
    assert answer.url == "/address/" and "address" not in answer.cookies
    laptop.cookies["address"] = "203.0.113.9"
    for back in ("//other.test/", "http://127.0.0.1:8000//other.test/", "http://["):
        page = unwrapped(laptop.get("/address/", {"back": back}).text)
        assert f"http://{WIFI}:8000/check/" in page and "other.test" not in page


def test_a_site_with_a_name_tells_nobody_its_addresses(laptop):
    assert OTHER not in laptop.get("/address/", HTTP_HOST="dice.example.org").text
