import re

import pytest

from games.models import Challenge, Player, Result
from tests.club.school import Club
from tests.support.history import attempt, reads, worst_move

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_host_sees_who_has_played_and_pupils_see_no_names(new):
    club, anu, bert = Club(), new(), new()
    club.upload("name\nAnu\nBert\nCarl\nDora")
    night = club.open_night()
    anu.post(f"{night.page}join/", {"name": "Anu"})
    page = f"{club.page}homework/"
    assert anu.get(page).status_code == anu.post(page).status_code == 403
    for _ in range(2):
        club.host.do(page, rules="official")
    code = Challenge.objects.get().code
    assert f"/x/{code}/" in anu.get("/").text and f"/x/{code}/" not in bert.get("/").text

    _, total = attempt(anu, code)
    attempt(bert, code, "bert", worst_move)
    new().post(f"/x/{code}/play/", {"name": "Carl"})
    marks = " ".join(re.sub("<.*?>", " ", club.host.read(page)).split())
    assert f"2 have played Anu {total} Bert" in marks and "Carl has begun Not played: Dora" in marks
    for path in ("/", "/me/", f"/x/{code}/", f"/x/{code}/state.json"):
        assert "bert" not in reads(anu, path).lower()

    club.host.do(club.member_page("Bert"), action="delete")
    assert "bert" not in club.host.read(page).lower()
    club.change("delete")
    assert not (Challenge.objects.exists() or Player.objects.exists() or Result.objects.exists())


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
