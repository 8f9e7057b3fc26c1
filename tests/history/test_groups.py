from tests.support.history import DAY, beat, code_in, reads


def test_the_link_and_its_tally_outlive_the_rooms(table, time, monkeypatch):
    room = table(2, pace="together")
    anu, bert = room.devices
    beat(monkeypatch, room.code, anu, bert)
    page = anu.post("/groups/", {"room": room.code, "name": "Cousins"}).headers["Location"]
    assert bert.post("/groups/", {"room": room.code}).status_code == 409
    time.passes(0)
    time.passes(200 * DAY)
    assert anu.get(f"/r/{room.code}/").status_code == 404
    assert "P0 here · 1 game 1 win P1 1 game 0 wins" in reads(anu, page)
    assert "Cousins · 1 is here now" in reads(bert)

    code = code_in(bert.post(f"{page}play/", {"name": "P1"}))
    assert code_in(anu.post(f"{page}play/", {"name": "P0"})) == code
    bert.move(code, action="set_options", pace="together")
    bert.move(code, action="start")
    assert "A game is on" in reads(anu, page)
    beat(monkeypatch, code, anu, bert)
    assert "P0 here · 2 games 2 wins P1 here · 2 games 0 wins" in reads(anu, page)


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
