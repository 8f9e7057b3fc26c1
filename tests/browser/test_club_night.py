from playwright.sync_api import expect

from tests.browser.phones import code_of, roll, score, stop_time
from tests.browser.tour import PROJECTOR
from tests.support.device import Device


def test_console_projector_and_phones_follow_a_night_together(phones):
    teacher = phones.at("/clubs/")
    teacher.get_by_role("button", name="Create a club").tap()
    teacher.get_by_role("button", name="Start a club night").tap()
    teacher.wait_for_url("**/host/")
    night = f"/n/{code_of(teacher)}/"
    view_only = teacher.locator("[data-share*='screen/']").get_attribute("data-share")
    screen = phones.at(view_only, size=PROJECTOR)

    pupils = {name: phones.at(night) for name in ("Anu", "Bert", "Cärol")}
    for name, pupil in pupils.items():
        pupil.get_by_label("Your first name").fill(name)
        pupil.get_by_role("button", name="Join the game").tap()
    expect(screen.locator("#joined li")).to_have_text(list(pupils))
    expect(teacher.locator("#controls")).to_contain_text("3 players have joined")
    assert not screen.locator("a, button, input, select").count()

    teacher.get_by_label("The round must end").fill("30 min")
    teacher.get_by_role("button", name="Start round 1").tap()
    anu = pupils["Anu"]
    roll(anu)
    score(anu)
    total = str(phones.device_of(anu).me(code_of(anu))["total"])
    expect(screen.locator(".table p", has_text="Anu").locator("span")).to_have_text(total)
    expect(screen.locator(".bell")).to_contain_text("29:")
    expect(teacher.locator(".seat", has_text="to move").locator("bdi")).to_have_count(2)

    teacher.get_by_role("button", name="Pause all").tap()
    expect(pupils["Bert"].locator("#status")).to_have_text("Paused")
    expect(screen.locator(".heading")).to_contain_text("Paused")
    teacher.get_by_role("button", name="Resume").tap()
    teacher.get_by_role("button", name="End the round").tap()
    for name, pupil in pupils.items():
        expect(pupil.locator("#standings .own")).to_contain_text(name)

    teacher.get_by_role("button", name="show the podium").tap()
    winner = phones.device_of(teacher).get(f"{night}state.json").json()["standings"][0]
    expect(screen.locator("#podium li").first).to_contain_text(winner["name"])
    expect(screen.locator("#awards")).to_contain_text("Best choices", timeout=120_000)


def test_the_projector_turns_pages_when_the_tables_do_not_fit(phones, server):
    teacher = Device(server.url)
    club = teacher.post("/clubs/", {"name": "W" * 40}).headers["Location"]
    night = teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
    for number in range(30):
        Device(server.url).post(f"{night}join/", {"name": f"{number:W>24}"})
    teacher.post(f"{night}rounds/")
    screen = phones.at(f"{night}screen/", teacher, size=(1024, 768))
    stop_time(screen)
    for page, tables in (("1 / 2", 6), ("2 / 2", 2)):
        expect(screen.locator("#pages")).to_have_text(page)
        expect(screen.locator(".table:visible")).to_have_count(tables)
        expect(screen.locator(".table:visible").last).to_be_in_viewport(ratio=0.99)
        screen.clock.run_for(8000)
