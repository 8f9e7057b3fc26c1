"""The manifest, and staying the same person in an app that got no cookies."""

import math

from django.conf import settings
from PIL import Image

from tests.support.history import history


def first_address(browser):
    browser.post("/app/")
    return browser.get("/app/manifest.json").json()["start_url"].split("#")


def test_a_mask_cuts_nothing_off_the_icons(new):
    manifest = new().get("/app/manifest.json").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    maskable = [icon for icon in manifest["icons"] if icon.get("purpose") == "maskable"]
    assert [icon["sizes"] for icon in maskable] == ["192x192", "512x512"]
    for icon in maskable:
        file = settings.STATIC_DIR / icon["src"].removeprefix(settings.STATIC_URL)
        picture = Image.open(file).convert("RGB")
        size = picture.width
        assert icon["sizes"] == f"{size}x{picture.height}"
        points = ((x, y) for x in range(0, size, 2) for y in range(0, size, 2))
        outside = (at for at in points if math.dist(at, (size / 2, size / 2)) > 0.4 * size)
        assert len({picture.getpixel(at) for at in outside}) == 1


def test_the_apps_first_address_works_once(new):
    browser, app, stranger = new(), new(), new()
    browser.create(name="Mari")
    path, code = first_address(browser)
    for device in (app, stranger):
        assert device.get(path).status_code == 200
        assert device.post(path, {"key": code}).headers["Location"] == "/#"
    assert (history(app)["name"], history(stranger)["name"]) == ("Mari", "")
    assert app.get(path).headers["Location"] == "/#"
    assert "link-code" not in browser.get("/app/").text


def test_it_changes_nobody_who_is_already_somebody(new):
    browser, other = new(), new()
    browser.create(name="Mari"), other.create(name="Uku")
    path, code = first_address(browser)
    other.post(path, {"key": code})
    assert history(other)["name"] == "Uku"
