import re
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from games.common import addresses
from tests.launcher.window import AS_A_BROWSER, PAGE, make_club
from tests.support.device import Device
from tests.support.pages import unwrapped
from yahtzee_site.launcher.run import this_run
from yahtzee_site.launcher.web import visits

GOT_THROUGH = "A phone has got through."


def test_it_says_where_the_data_is_and_the_version(running):
    page = running.owner.get(PAGE).text
    assert str(running.data_dir) in page
    assert f"Version {version('yahtzee-site')}" in page


def test_it_is_in_the_browsers_language(running):
    assert "Mängi sõpradega" in running.owner.get(PAGE, headers={"Accept-Language": "et"}).text
    assert "Play with friends" in running.owner.get(PAGE).text


def test_a_click_opens_a_club_whose_key_is_lost(running):
    club = make_club(Device(running.url), "<b>Lost</b>")
    assert running.owner.get(club).status_code == 403
    page = running.owner.get(PAGE).text
    action = re.findall(r'action="([^"]+)"', page.partition("&lt;b&gt;Lost")[0])[-1]
    opened = running.owner.post(action, follow_redirects=True)
    assert (opened.status_code, opened.url.path) == (200, club)


def test_only_a_page_opened_on_another_device_has_got_through(running):
    def visit(address, path="/", headers=AS_A_BROWSER):
        Device(running.url).get(path, headers={"X-Forwarded-For": address, **headers})
        return running.owner.get(PAGE).text

    assert GOT_THROUGH not in visit("127.0.0.1")
    assert GOT_THROUGH not in visit("192.0.2.7", headers={})
    page = visit("192.0.2.7", "/admin.php")
    assert GOT_THROUGH not in page
    assert all(tip in page for tip in ("firewall", "Guest wifi", "hotspot"))
    page = visit("192.0.2.7")
    assert GOT_THROUGH in page
    assert "firewall" not in page


@pytest.mark.parametrize(
    ("address", "is_another"),
    [
        ("192.0.2.8", True),
        ("::ffff:192.0.2.8", True),
        ("2001:db8:2::/64", True),
        ("192.0.2.7", False),
        ("::ffff:192.0.2.7", False),
        ("2001:db8:1::/64", False),
        ("127.0.0.2", False),
        ("", False),
    ],
)
def test_this_computers_own_addresses_are_not_a_phone(monkeypatch, address, is_another):
    own = [SimpleNamespace(ip=ip) for ip in ("192.0.2.7", ("2001:db8:1::5", 0, 0))]
    monkeypatch.setattr(visits.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=own)])
    assert visits.is_another_device(address) == is_another


@pytest.fixture
def on_wifi(db, client, settings, monkeypatch):
    """The page inside this process, where a made-up network is shown and never opened."""
    settings.ROOT_URLCONF = "yahtzee_site.launcher.web.urls"
    monkeypatch.setattr(this_run, "secret", "s")
    monkeypatch.setattr(this_run, "reached_at", set())
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.0.2.7", "198.51.100.7"])
    client.cookies["computer"] = "s"
    client.defaults.update(HTTP_HOST="127.0.0.1:8003", HTTP_ACCEPT_LANGUAGE="en")
    return client


def test_the_links_for_phones_have_the_wifi_address_and_the_port_in_use(on_wifi):
    page = on_wifi.get(PAGE).text
    assert page.index("http://192.0.2.7:8003/") < page.index("http://198.51.100.7:8003/")
    assert "http://192.0.2.7:8003/r/" in on_wifi.post("/rooms/", follow=True).text

    assert on_wifi.post(f"{PAGE}night/").url == "/clubs/"
    club = on_wifi.post("/clubs/").url
    assert on_wifi.post(f"{PAGE}night/").url == club
    night = on_wifi.post(f"{club}nights/").url.removesuffix("host/")
    assert f"192.0.2.7:8003{night}" in unwrapped(on_wifi.get(f"{night}screen/").text)


def test_a_phone_at_one_address_says_nothing_of_another(on_wifi):
    this_run.reached_at.add("198.51.100.7:8003")
    page = on_wifi.get(PAGE).text
    assert GOT_THROUGH not in page
    assert "got through at this address" in page


def test_with_no_network_there_is_advice_and_no_useless_code(on_wifi, monkeypatch):
    monkeypatch.setattr(addresses, "lan_addresses", list)
    page = on_wifi.get(PAGE).text
    assert "on no network" in page
    assert "<svg" not in page
