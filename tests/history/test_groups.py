import re

from tests.support.history import DAY, attempt, beat, code_in, reads, worst_move


def test_the_link_and_its_tally_outlive_the_rooms(table, time, monkeypatch):
    room = table(2, pace="together")
    anu, bert = room.devices
    beat(monkeypatch, room.code, anu, bert)
    page = anu.post("/groups/", {"room": room.code, "name": "Cousins"}).headers["Location"]
    assert bert.post("/groups/", {"room": room.code}).status_code == 409
    time.passes(0)
    time.passes(200 * DAY)
    assert anu.get(f"/r/{room.code}/").status_code == 404
    shown = reads(anu, page)
    assert "This week No wins yet this week All time P0 here · 1 game 1 win P1 1 game 0" in shown
    assert "Cousins 1 is here now" in reads(bert)

    code = code_in(bert.post(f"{page}play/", {"name": "P1"}))
    assert code_in(anu.post(f"{page}play/", {"name": "P0"})) == code
    bert.move(code, action="set_options", pace="together")
    bert.move(code, action="start")
    assert "A game is on" in reads(anu, page)
    beat(monkeypatch, code, anu, bert)
    shown = reads(anu, page)
    assert "This week P0 here · 1 game 1 win P1 here · 1 game 0 wins" in shown
    assert "All time P0 here · 2 games 2 wins P1 here · 2 games 0 wins" in shown
    for _ in range(2):
        time.passes(30)
    assert "Cousins P0 leads this week" in reads(bert)


def test_taking_turns_in_a_group_asks_everybody_and_fills_its_tables(table, time, monkeypatch):
    room = table(2, pace="together")
    anu, bert = room.devices
    beat(monkeypatch, room.code, anu, bert)
    page = anu.post("/groups/", {"room": room.code, "name": "Cousins"}).headers["Location"]
    challenge = code_in(bert.post(f"{page}turns/", {"way": "card", "name": "P1"}))
    assert "P1 invites you: take turns over days" in reads(anu)
    assert f'href="/x/{challenge}/"' in anu.get(page).text
    _, best = attempt(bert, challenge)
    assert attempt(anu, challenge, choose=worst_move)[1] < best
    shown = reads(anu, page)
    assert "This week P0 here · 2 games 1 win P1 here · 2 games 1 win" in shown
    assert f"Records P1 Classic · {best}" in re.sub(r"\d+ \w+ \d{4} ", "", shown)
    for _ in range(2):
        time.passes(30)
    assert "Cousins Level this week" in reads(anu)


def test_an_abandoned_game_does_not_block_the_link(new, time):
    founder, friend = new(), new()
    page = founder.post("/groups/").headers["Location"]
    first = code_in(founder.post(f"{page}play/"))
    founder.move(first, action="start")
    time.passes(3600)
    second = code_in(friend.post(f"{page}play/"))
    assert second != first and friend.state(second)["host"]
    assert code_in(founder.post(f"{page}play/")) == second


def test_only_someone_in_a_room_makes_it_a_group(table, new):
    assert new().post("/groups/", {"room": table(2).code}).status_code == 403
