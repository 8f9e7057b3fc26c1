"""Every page, for everybody, in each language, as a night goes through its states."""

import re
from itertools import product

from tests.club.school import Phone, let_bots_move, run_clock, words

NAMES = ("Anu", "Bert", "<i>Cärol</i>", "Dan")


def states(night):
    yield "empty"
    night.club.upload("Anu\nBert\nEva\nDan\nLate")
    night.join(*NAMES, "Unlisted")
    night.act("add_name", "<i>Cärol</i>")
    night.club.cards()
    night.club.set_homework()
    night.share("Anu", "Eva")
    night.phones["asking"] = night.ask("Bert")
    yield "gathering"
    night.start_round(ends="20")
    night.take_turn("Anu", 30)
    night.join("Late")
    yield "playing"
    night.act("remove", "Dan")
    night.phones["Bert"].do(f"{night.page}leave/")
    let_bots_move()
    night.act("pause")
    yield "paused"
    night.act("adjourn")
    yield "adjourned"
    night.end_round()
    night.act("settings", naming="list", show_dice="true")
    yield "between rounds"
    night.start_round()
    night.take_turn("Late")
    night.host.do(night.club.member_page("Eva"), action="delete")
    night.act("end_night")
    yield "ending"
    run_clock()
    night.awards()
    yield "over"


def pages(night):
    club = night.club
    for path in ("host/", "screen/", "results/", "dice/", "host/update.json", "screen/update.json"):
        yield night.host, night.page + path
    for path in ("", "season/", "check/", "homework/", "cards/"):
        yield night.host, club.page + path
    for name in club.members()[:2]:
        yield night.host, club.member_page(name)
    for code in night.rooms():
        yield night.host, f"/r/{code}/"
    for phone in {Phone(), *night.phones.values()}:
        yield from ((phone, night.page + path) for path in ("", "update.json"))
        yield from ((phone, f"/r/{table['room']}/") for table in night.state(phone)["tables"])
    yield from ((night.host, path) for path in ("/", "/clubs/", "/check/"))


def test_every_page_renders_in_every_state_and_only_the_clubs_has_its_key(night):
    key = night.club.key()
    for state in states(night):
        for (phone, path), language in product(pages(night), ["en", "et", "ru", "uk"]):
            response = phone.client.get(path, headers={"Accept-Language": language})
            where = (state, path, language)
            assert response.status_code == 200, where
            assert "<i>Cärol" not in response.text, where
            assert path == night.club.page or key not in "".join(response.text.split()), where
            if not path.endswith(".json"):
                assert f'<html lang="{language}">' in response.text or path.endswith("dice/")
                assert not re.search(r"%\(|\{\{|Fraction", words(response)), where


def test_the_projector_has_no_controls_and_no_way_into_the_club(night):
    for state in states(night):
        page = night.host.read(f"{night.page}screen/")
        page = page.replace('<a class="laptop-only" href="/address/"', "")
        assert not re.search(r"<(form|button|input|select|a)\b", page), state
        assert night.club.page not in page


def test_the_projector_shows_the_code_and_who_has_joined(night):
    night.join("Anu", "Bert")
    screen = night.host.get(f"{night.page}screen/")
    assert "<svg" in screen.text
    assert all(text in words(screen) for text in (night.page, "Anu", "Bert"))


def test_the_projector_shows_running_scores_and_a_moment_for_a_yahtzee(playing):
    phone, code = playing.phones["Anu"], playing.table_of("Anu")
    playing.take_turn("Bert", 23)
    assert "Bert 23" in words(playing.host.get(f"{playing.page}screen/"))
    assert "Anu rolls a" not in words(playing.host.get(f"{playing.page}screen/"))
    playing.take_turn("Anu", 20, box="yahtzee")
    assert phone.player(code, "Anu")["total"] == 50
    assert "Anu rolls a" in words(playing.host.get(f"{playing.page}screen/"))


def test_the_desk_shows_who_holds_a_table_up(playing):
    playing.take_turn("Anu")
    playing.take_turn("Cärol")
    console = words(playing.host.get(f"{playing.page}host/"))
    assert re.findall(r"Table 1 is waiting for (\w+)\.", console) == ["Bert"]


def test_a_night_ends_on_the_podium_even_if_the_dice_were_showing(night):
    night.join("Anu", "Bert", "Cärol")
    night.play_round(Anu=10, Bert=20, Cärol=15)
    night.act("settings", show_dice="true")
    night.act("end_night")
    podium = re.search(r'id="podium".*?</ol>', night.host.read(f"{night.page}screen/"), re.DOTALL)
    assert "Bert" in podium[0]


def test_a_night_that_ends_before_any_round_still_renders(night):
    night.act("end_night")
    for phone, path in pages(night):
        assert phone.get(path).status_code == 200, path
    assert night.awards() == ""


def test_a_page_without_a_socket_polls_for_changes(night):
    phone = night.ask("Anu")
    first = phone.get(f"{night.page}update.json").json()
    assert phone.get(f"{night.page}update.json", version=first["version"]).json()["type"] == "beat"
    night.join("Bert")
    night.start_round()
    update = phone.get(f"{night.page}update.json", version=first["version"]).json()
    assert f"/r/{night.rooms()[0]}/" in update["html"]


def test_the_check_page_offers_the_laptops_addresses_and_links_follow(night, monkeypatch):
    club, laptop = night.club, ["192.0.2.7", "198.51.100.7"]
    monkeypatch.setattr("games.common.addresses.lan_addresses", lambda: laptop)
    club.host.client.defaults["HTTP_HOST"] = "localhost:8000"
    page = club.host.read(f"{club.page}check/")
    assert all(text in page for text in ("http://192.0.2.7:8000/check/", laptop[1], "firewall"))

    club.host.do("/address/", address=laptop[1])
    assert f"http://198.51.100.7:8000{night.page}" in club.host.read(f"{night.page}screen/")
    laptop[:] = ["203.0.113.7"]  # next week
    assert f"http://203.0.113.7:8000{night.page}" in club.host.read(f"{night.page}screen/")
