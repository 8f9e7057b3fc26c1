import re
from datetime import UTC, date, datetime, timedelta

import pytest

from games.club.models import Go
from games.models import Challenge, Person, Player, Result
from tests.club.school import Club
from tests.club.years.test_years import new_year
from tests.support.device import play
from tests.support.history import DAY, attempt, code_in, history, reads, worst_move
from tests.support.pages import words
from tests.support.stored import all_rows

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club():
    club = Club()
    club.upload("name\nAnu\nBert\nKunigunde\nSofia Ivanova")
    club.code = club.set_homework(rules="official")
    return club


def page(club):
    return words(club.host.get(f"{club.page}homework/"))


def act(club, action, typed=None, **form):
    go = {"go": Go.objects.filter(seat__name=typed).latest("id").id} if typed else {}
    homework = Challenge.objects.get(code=club.code).homework
    club.host.do(f"{club.page}homework/{homework.id}/", action=action, **go, **form)


def begin(device, club, name=""):
    return device.post(f"/x/{club.code}/play/", {"name": name})


def test_the_host_sees_who_has_played_and_pupils_see_no_names(club, new):
    anu, bert = new(), new()
    anu.post(f"{club.open_night().page}join/", {"name": "Anu"})
    for path in ("homework/", "homework.csv", "cards.csv", "cards/"):
        assert anu.get(club.page + path).status_code == 403
    assert anu.post(f"{club.page}homework/").status_code == 403
    assert club.set_homework(rules="official") == club.code  # a second click
    assert f"/x/{club.code}/" in anu.get("/").text and club.code not in bert.get("/").text

    _, total = attempt(anu, club.code)
    _, poor = attempt(bert, club.code, "bert", worst_move)
    begin(new(), club, "Kunigunde")
    assert club.marks() == {"Anu": total, "Bert": poor, "Kunigunde": None, "Sofia Ivanova": None}
    assert "2 have played" in page(club) and "Not played: Sofia Ivanova" in page(club)
    for path in ("/", "/me/", f"/x/{club.code}/", f"/x/{club.code}/state.json"):
        assert "bert" not in reads(anu, path).lower()
    assert history(bert)["games"] == [] and "Bert" not in reads(bert)

    bert.post("/me/forget/")
    assert club.marks()["Bert"] == poor
    club.change("delete")
    assert not any(model.objects.exists() for model in (Challenge, Player, Result, Person))


def test_a_mark_follows_a_rename_and_a_merge_and_goes_with_its_member(club, new):
    phone = new()
    _, total = attempt(phone, club.code, "Kunigunde")
    club.host.do(club.member_page("Kunigunde"), action="rename", name="Gundula")
    club.open_night().present("Kunigunde")
    assert (club.marks()["Gundula"], club.marks()["Kunigunde"]) == (total, None)
    club.host.do(club.member_page("Kunigunde"), action="delete")
    club.host.do(club.member_page("Gundula"), action="merge", into=club.member_id("Anu"))
    assert club.marks() == {"Anu": total, "Bert": None, "Sofia Ivanova": None}

    club.host.do(club.member_page("Anu"), action="delete")
    assert not re.search("unigunde|undula|'Anu'", all_rows()) and not Player.objects.exists()
    assert "0 have played" in page(club) and "Welcome!" in reads(phone)


@pytest.mark.parametrize("typed", ["Sofia", "sofia i.", "Ivanova Sofia"])
def test_a_short_name_is_offered_to_the_host_as_its_one_member(club, new, typed):
    phone = new()
    room, total = attempt(phone, club.code, typed)
    assert "is this Sofia Ivanova?" in page(club) and club.marks()["Sofia Ivanova"] is None
    act(club, "assign", typed, member=club.member_id("Sofia Ivanova"))
    assert club.marks()["Sofia Ivanova"] == total and "is this" not in page(club)
    assert code_in(begin(phone, club, typed)) == room


def test_a_name_that_fits_two_is_offered_as_neither(club, new):
    club.upload("Sofia Tamm")
    begin(new(), club, "Sofia")
    assert "not on your list" in page(club)
    act(club, "add", "Sofia")
    assert "Sofia" in club.members()


def test_another_name_on_a_members_phone_is_not_theirs(club, new):
    phone = new()
    phone.post(f"{club.open_night().page}join/", {"name": "Anu"})
    first, _ = attempt(phone, club.code, "Little brother", worst_move)
    assert club.marks()["Anu"] is None
    second, total = attempt(phone, club.code, "Anu")
    assert second != first and club.marks()["Anu"] == total
    act(club, "delete_go", "Little brother")
    assert "brother" not in all_rows()


def test_one_pupil_on_two_devices_has_one_go(club, new):
    phone, computer = new(), new()
    room = code_in(begin(phone, club, "Anu"))
    refused = begin(computer, club, "anu")
    assert refused.status_code == 409 and "already had a go" in refused.text
    computer.post(f"{club.page}enter/", {"code": club.cards()["Anu"]})
    assert code_in(begin(computer, club)) == room
    total = play(room, [computer])["players"][0]["total"]
    assert Go.objects.get().confirmed and club.marks()["Anu"] == total


@pytest.mark.parametrize("by_card", [False, True])
def test_two_siblings_on_one_computer_have_a_go_each(club, new, by_card):
    computer, totals = new(), {}
    for name, choose in (("Anu", None), ("Bert", worst_move)):
        if by_card:
            computer.post(f"/x/{club.code}/enter/", {"code": club.cards()[name]})
            assert "differently" not in reads(computer, f"/x/{club.code}/")
        assert 'id="by-name"' in computer.get(f"/x/{club.code}/").text
        how = {"choose": choose} if choose else {}
        room, totals[name] = attempt(computer, club.code, "" if by_card else name, **how)
        assert computer.get(f"/x/{club.code}/state.json").json()["your_room"] == room
    assert totals.items() <= club.marks().items() and Go.objects.count() == 2


def test_a_name_that_was_only_picked_shows_no_mark(club, new):
    attempt(new(), club.code, "Anu")
    picker = new()
    picker.post(f"{club.open_night().page}join/", {"name": "Anu"})
    assert picker.get(f"/x/{club.code}/state.json").json() == {"your_room": None, "results": []}
    assert begin(picker, club).status_code == 409
    assert club.cards()["Anu"] not in picker.get(club.page).text.replace(" ", "")


def test_another_go_replaces_the_mark_only_once_it_is_begun(club, new, time):
    phone = new()
    _, poor = attempt(phone, club.code, "Anu", worst_move)
    time.passes(9 * DAY)
    act(club, "again", "Anu")
    assert club.marks()["Anu"] == poor and begin(new(), club, "Bert").status_code == 409
    room, good = attempt(phone, club.code, "Anu")
    assert club.marks()["Anu"] == good != poor and code_in(begin(phone, club, "Anu")) == room


@pytest.mark.parametrize("due", ["2027-01-12", "12.01.2027", ""])
def test_it_is_open_to_the_end_of_its_last_day_in_the_hosts_zone(new, time, due):
    time.now = datetime(2027, 1, 5, 12, 10, tzinfo=UTC)  # a Tuesday, 14:10 in Tallinn
    club = Club()
    club.code = club.set_homework(due=due, zone="Europe/Tallinn")
    time.now = datetime(2027, 1, 12, 21, 59, tzinfo=UTC)
    assert begin(new(), club, "Anu").is_redirect
    assert "open until 12 Jan 2027" in reads(new(), f"/x/{club.code}/")
    time.now += timedelta(minutes=1)
    assert begin(new(), club, "Bert").status_code == 409
    act(club, "due", due="2027-01-13", zone="Europe/Tallinn")
    assert begin(new(), club, "Bert").is_redirect


@pytest.mark.parametrize("due", ["soon", str(date(2020, 1, 1)), "2999-01-01"])
def test_a_day_that_makes_no_sense_is_refused(club, due):
    assert club.host.post(f"{club.page}homework/", {"due": due}).status_code == 400


def test_marks_last_as_long_as_the_club_and_list_nobody_who_came_later(time, new):
    club = Club()
    club.upload("Anu\nBert")
    club.code = club.set_homework()
    _, total = attempt(new(), club.code, "Anu")
    time.passes(300 * DAY)
    club.upload("Newcomer")
    time.passes(0)
    assert club.marks() == {"Anu": total, "Bert": None} and "Not played: Bert" in page(club)
    act(club, "delete")
    assert club.marks() == {} and not Player.objects.exists()


def test_a_nights_games_stay_out_of_a_devices_history():
    club = Club()
    club.play_night({"Anu": 20, "Bert": 10})
    assert not Result.objects.exists() and "Anu" not in club.phones["Anu"].read("/")


def test_a_tablet_that_two_pupils_have_used_greets_neither(new):
    tablet, night = new(), Club().open_night()
    tablet.create(name="Anu")
    tablet.post(f"{night.page}join/", {"name": "Anu"})
    assert "Hi, Anu" in reads(tablet)
    tablet.post(f"{night.page}join/", {"name": "Bert", "another": "1"})
    assert "Anu" not in tablet.get("/").text and "Shared device" in reads(tablet)


def test_a_leavers_go_makes_no_second_member(club, new):
    attempt(new(), club.code, "Kunigunde")
    new_year(club, "Anu")()
    act(club, "add", "Kunigunde")
    assert club.members() == ["Anu"]
    club.host.do(f"{club.page}leavers/", action="delete")
    assert "Kunigunde" not in all_rows()
