"""The rules and the review are pages of their room or night too."""

from playwright.sync_api import expect

from tests.support.device import Device, play, table


def test_someone_reading_the_review_is_taken_to_the_rematch(phones, server):
    code, (host, guest) = table(server.url, 2)
    play(code, [host, guest])
    reader = phones.new(guest)
    with reader.expect_response("**/follow.json"):
        reader.goto(f"/r/{code}/games/1/review/")
    host.move(code, action="rematch")
    reader.wait_for_url(f"**/r/{code}/")
    expect(reader.locator(".panel.own")).to_have_count(1)


def test_a_pupil_reading_the_rules_is_taken_to_the_table_and_shown_the_way_back(phones, server):
    teacher, pupils = Device(server.url), [Device(server.url) for _ in range(2)]
    club = teacher.post("/clubs/").headers["Location"]
    night = teacher.post(f"{club}nights/").headers["Location"].removesuffix("host/")
    for pupil, name in zip(pupils, ("Anu", "Bert"), strict=True):
        pupil.post(f"{night}join/", {"name": name})
    reader = phones.at(night, pupils[0])
    with reader.expect_response("**/follow.json"):
        reader.get_by_role("link", name="Rules").tap()
    teacher.post(f"{night}rounds/")
    reader.wait_for_selector("#game")

    reader.get_by_role("link", name="Menu").tap()
    reader.get_by_role("link", name="Rules").tap()
    way_back = reader.get_by_role("link", name="Your turn · Back to the game")
    way_back.wait_for()
    reader.locator("footer").scroll_into_view_if_needed()
    expect(way_back).to_be_in_viewport(ratio=1)
    way_back.tap()
    reader.wait_for_selector("#game.yours")
