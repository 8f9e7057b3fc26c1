import shutil
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.club.models import Club
from tests.browser.phones import Phones, chromium
from tests.launcher.window import AS_A_BROWSER, PAGE, make_club
from tests.support.device import Device
from yahtzee_site import disks
from yahtzee_site.data import copies, routine
from yahtzee_site.launcher import keeping, second_place

ASK = f"{PAGE}second-place/"


def opened(computer, browser):
    screens = Phones(browser, SimpleNamespace(port=computer.url.rpartition(":")[2]))
    return screens.at(computer.link.removeprefix(computer.url), size=(1366, 650))


def test_a_club_outlives_a_laptop_that_is_wiped(computer):
    window = computer.start_anywhere()
    with chromium() as browser:
        page = opened(computer, browser)
        with page.expect_popup() as popup:
            page.get_by_role("button", name="Run a club night").click()
        tab = popup.value
        tab.locator("[name=name]").fill("Täringuklubi")
        tab.locator("[name=name]").press("Enter")
        expect(tab.get_by_text("Plug in a memory stick")).to_be_visible()
        assert Axe().run(tab).response["violations"] == []
        computer.drive.mkdir()
        tab.get_by_role("button", name="own drive").click()
        expect(tab.get_by_role("heading", name="Täringuklubi")).to_be_visible()

        make_club(Device(computer.url), "Made last")
        page.get_by_role("button", name="Quit").click()
        expect(page.get_by_text("The backup is also in")).to_be_visible()
        assert window.ends() == 0
        [place] = computer.drive.iterdir()
        names = [
            {file.name for file in at.iterdir()} for at in (place, computer.data_dir / "backups")
        ]
        assert names[0] == names[1]

        shutil.rmtree(computer.data_dir)
        computer.start_anywhere()
        page = opened(computer, browser)
        offer = page.locator("#safety")
        expect(offer).to_contain_text("Made last")
        offer.get_by_role("link", name="Restore a backup").click()
        page.get_by_role("button", name="Yes, restore it").click()
        expect(page.get_by_role("button", name="Made last")).to_be_visible()
        expect(page.locator("#second-place")).to_contain_text(place.name)
        expect(offer).to_be_hidden()
    assert "Traceback" not in computer.log()


def test_only_the_teachers_browser_is_asked_and_only_until_she_answers(computer):
    computer.start_anywhere()
    teacher = computer.teacher()

    def after_a_new_club(device):
        device.http.headers.update(AS_A_BROWSER)
        return make_club(device, "Club")

    assert after_a_new_club(Device(computer.url)).startswith("/c/")
    assert "only on this computer" in teacher.get(PAGE).text
    asking = after_a_new_club(teacher)
    assert asking.startswith(ASK)
    assert teacher.post(asking, {"decline": ""}).headers["Location"].startswith("/c/")
    assert after_a_new_club(teacher).startswith("/c/")
    assert "only on this computer" not in teacher.get(PAGE).text


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("", "no such folder"),
        ("backups", "no such folder"),
        ("/no/such/\x00", "no such folder"),
        ("{data}/games.db", "no such folder"),
        (' "{data}/launcher" ', "The backups are there already"),
    ],
)
def test_a_folder_that_will_not_do(running, typed, complaint):
    refused = running.owner.post(ASK, {"folder": typed.format(data=running.data_dir)})
    assert refused.status_code == 409 and complaint in refused.text


def test_a_typed_folder_with_backups_is_offered_to_an_empty_computer(computer, backup, tmp_path):
    (place := tmp_path / "typed" / "Yahtzee-backups-abc123").mkdir(parents=True)
    (place / "quit-2030-01-01.db").write_bytes(backup)
    computer.start_anywhere()
    asking = computer.teacher().post(ASK, {"folder": place.parent}, follow_redirects=True)
    assert "Restore this backup?" in asking.text and "Saved club" in asking.text


@pytest.fixture
def laptop(transactional_db, settings, tmp_path, monkeypatch):
    """Its backups hold a number that rises. Each folder in `drives` is a drive."""
    settings.DATA_DIR, numbers = disks.private_folder(tmp_path / "data"), iter(range(99))
    stick = disks.private_folder(tmp_path / "drives" / "E")
    monkeypatch.setattr(disks, "other_drives", lambda _: sorted(stick.parent.iterdir()))
    monkeypatch.setattr(routine, "back_up_aside", lambda at, _: at.write_text(str(next(numbers))))
    Club.objects.create(code="a", name="a")
    second_place.choose(stick)
    keeper = keeping.Keeper()

    def back_up(day, kind=copies.QUIT):
        monkeypatch.setattr(copies, "today", lambda: date(2030, 1, 1) + timedelta(day - 1))
        keeper.back_up(kind)

    return SimpleNamespace(stick=stick, keeper=keeper, back_up=back_up)


def held(folder):
    return {file.name: file.read_text() for file in folder.rglob("*.db")}


def test_it_has_the_same_backups_and_they_expire_alike(laptop):
    for day in range(1, 10):
        for _ in range(3):
            laptop.back_up(day)
    assert held(laptop.stick) == held(copies.folder()) and len(held(laptop.stick)) == 14


def test_a_wiped_laptop_takes_nothing_from_it(laptop):
    for day in (1, 2):
        laptop.back_up(day)
    before = held(laptop.stick)
    shutil.rmtree(copies.folder())
    laptop.back_up(2)
    assert held(laptop.stick) == before


def test_a_stick_catches_up_under_another_letter_and_a_strangers_gets_nothing(laptop, tmp_path):
    away = laptop.stick.rename(tmp_path / "pocket")
    (laptop.stick / "Yahtzee-backups-000000").mkdir(parents=True)
    laptop.back_up(1)
    assert laptop.keeper.sight.place is None and not held(laptop.stick)
    back = away.rename(laptop.stick.with_name("F"))
    laptop.keeper.tend()
    assert held(back) == held(copies.folder()) != {}


def test_a_full_stick_is_noted_and_keeps_its_backups_whole(laptop, monkeypatch):
    for _ in range(2):
        laptop.back_up(1)
    before = held(laptop.stick)

    def full(source, target):
        target.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    laptop.back_up(1)
    assert laptop.keeper.second_place_failed and held(laptop.stick) == before


def test_a_folder_is_used_again_only_if_it_holds_these_clubs(laptop, backup):
    (first := second_place.chosen()).joinpath("daily-2030-01-01.db").write_bytes(backup)
    second_place.choose(laptop.stick)
    assert second_place.chosen() != first
    Club.objects.update(code=next(iter(copies.contents(first / "daily-2030-01-01.db").clubs)))
    second_place.choose(laptop.stick)
    assert second_place.chosen() == first
