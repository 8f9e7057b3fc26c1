from playwright.sync_api import expect

from tests.browser.phones import MOTION, code_of, roll, score, stop_time
from tests.browser.tour import PROJECTOR
from tests.support.device import Device, play


def test_console_projector_and_phones_follow_a_night_together(phones):
    teacher = phones.at("/clubs/")
    teacher.get_by_role("button", name="Create a club").tap()
    teacher.tap("#others summary")
    teacher.get_by_role("button", name="A night with no lesson").tap()
    teacher.wait_for_url("**/host/")
    night = f"/n/{code_of(teacher)}/"
    view_only = teacher.locator("[data-share*='screen/']").get_attribute("data-share")
    screen = phones.at(view_only, size=PROJECTOR, **MOTION)

    pupils = {name: phones.at(night) for name in ("Anu", "Bert", "Cärol")}
    for name, pupil in pupils.items():
        pupil.get_by_label("Your first name").fill(name)
        pupil.get_by_role("button", name="Join the game").tap()
    expect(screen.locator("#joined li")).to_have_text(list(pupils))
    expect(teacher.locator("#controls")).to_contain_text("3 players have joined")
    assert not screen.locator("a:visible, button, input, select").count()

    teacher.get_by_role("button", name="Show the tables").tap()
    expect(pupils["Anu"].locator(".waiting")).to_contain_text("Your next table: 1")
    teacher.get_by_label("Time limit for the round").fill("30 min")
    teacher.get_by_role("button", name="Start round 1").tap()
    anu = pupils["Anu"]
    roll(anu)
    score(anu)
    total = str(phones.device_of(anu).me(code_of(anu))["total"])
    expect(screen.locator(".table p", has_text="Anu").locator("span")).to_have_text(total)
    expect(screen.locator(".bell")).to_contain_text("29:")
    expect(teacher.locator("#names .thinking")).to_have_count(2)

    teacher.get_by_role("button", name="Pause all").tap()
    expect(pupils["Bert"].locator("#status")).to_have_text("Paused")
    expect(screen.locator(".heading")).to_contain_text("Paused")
    expect(teacher.locator(".bell")).to_contain_text("29:")
    expect(teacher.locator(".bell [data-until]")).to_have_count(0)  # It stands still.
    teacher.get_by_role("button", name="Resume").tap()
    teacher.get_by_role("button", name="End the round").tap()
    for name, pupil in pupils.items():
        expect(pupil.locator("#standings .own")).to_contain_text(name)

    teacher.get_by_role("button", name="show the podium").tap()
    winner = phones.device_of(teacher).get(f"{night}state.json").json()["standings"][0]
    expect(screen.locator("#podium li").first).to_contain_text(winner["name"])
    expect(screen.locator("#awards")).to_contain_text("Best choices", timeout=120_000)


def night_of(server, *names):
    """Its teacher, its address, and each pupil's own phone by name."""
    teacher, pupils = Device(server.url), {name: Device(server.url) for name in names}
    club = teacher.post("/clubs/", {"name": "W" * 40}).headers["Location"]
    night = teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
    for name, pupil in pupils.items():
        pupil.post(f"{night}join/", {"name": name})
    return teacher, night, pupils


def test_the_projector_turns_pages_when_the_tables_do_not_fit(phones, server):
    teacher, night, _ = night_of(server, *(f"{number:W>24}" for number in range(40)))
    teacher.post(f"{night}rounds/")
    screen = phones.at(f"{night}screen/", teacher, size=(1024, 768))
    stop_time(screen)
    for page, tables in (("1 / 2", 8), ("2 / 2", 2)):
        expect(screen.locator("#pages")).to_have_text(page)
        expect(screen.locator(".table:visible")).to_have_count(tables)
        expect(screen.locator(".table:visible").last).to_be_in_viewport(ratio=0.99)
        screen.clock.run_for(8000)


def test_a_tablet_is_given_a_name_by_its_sign_and_reaches_both_its_tables(phones, server):
    teacher, night, pupils = night_of(server, "Anu", "Bert", "Eva", "Mia", "Ott", "Uku")
    teacher.post(f"{night}rounds/")
    tables = {n: p.get(f"{night}state.json").json()["your_table"] for n, p in pupils.items()}
    flat = next(name for name in pupils if tables[name] != tables["Anu"])
    joker, tablet = phones.at(night), phones.at(f"{night}?stay", pupils["Anu"])
    tablet.get_by_role("link", name="Somebody else on this device").tap()
    for page in (tablet, joker):
        page.get_by_label("Your first name").fill(flat)
        page.get_by_role("button", name="Join the game").tap()
        page.wait_for_selector(".sign")

    console = phones.at(f"{night}host/", teacher)
    signs = [page.inner_text(".sign") for page in (tablet, joker)]
    expect(console.locator("#claims .sign")).to_have_text(signs)
    console.locator(".notice", has_text=signs[0]).get_by_role("button", name="Allow").tap()
    expect(joker.locator(".notice")).to_contain_text("You were not given that name")

    tablet.get_by_role("link", name="Go to table 1").tap()
    for number in (2, 1):
        notice = tablet.locator(".notice", has_text=f"also plays at table {number}")
        notice.get_by_role("link", name="Go there").tap()
        tablet.wait_for_selector(f".notice:has-text('also plays at table {3 - number}')")
        roll(tablet)
    assert all(pupils["Anu"].me(tables[name])["dice"] for name in ("Anu", flat))


def test_removing_keeps_points_and_erasing_asks_first(phones, server):
    teacher, night, pupils = night_of(server, "Anu", "Bert", "Eva")
    teacher.post(f"{night}rounds/")
    play(pupils["Anu"].get(f"{night}state.json").json()["your_table"], pupils.values())
    console, phone = phones.at(f"{night}host/", teacher), phones.at(night, pupils["Anu"])
    asked = []
    console.on("dialog", lambda dialog: asked.append(dialog.message))
    anu, ranked = console.locator("#names details", has_text="Anu"), console.locator("ol li")

    def press(button):
        anu.locator("summary").tap()
        anu.get_by_role("button", name=button).tap()

    press("Remove")
    expect(phone.locator(".waiting")).to_contain_text("The host has taken you out")
    expect(anu).to_contain_text("removed")
    expect(ranked).to_have_count(3)
    press("Erase tonight’s results")
    expect(ranked).to_have_count(2)
    assert ["Anu: take all of this pupil’s points" in question for question in asked] == [True]
    press("Count their results again")
    expect(ranked).to_have_count(3)


def test_with_joining_locked_a_pupil_still_changes_phones(phones, server):
    teacher, night, _ = night_of(server, "Karl")
    console = phones.at(f"{night}host/", teacher)
    console.get_by_role("link", name="Settings").tap()
    console.select_option("[name=locked]", "true")
    console.get_by_role("link", name="Close").tap()
    phone = phones.at(night)
    phone.get_by_label("Already playing tonight?").fill("Karl")
    phone.get_by_role("button", name="Carry on here").tap()
    expect(console.locator(".sign")).to_have_text(phone.inner_text(".sign"))
    expect(phone.locator("main")).not_to_contain_text("Joining is closed")
    console.get_by_role("button", name="Allow").tap()
    expect(phone.locator(".waiting h2")).to_have_text("Karl")
