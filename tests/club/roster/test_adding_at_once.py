"""`POST /c/CLUB/roster/` gives the right members, or none and the cause."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club.roster.workbooks import ods, xls, xlsx
from tests.club.school import words

every_format = pytest.mark.parametrize("book", [xlsx, ods, xls])


def send(club, data, **form):
    return club.host.post(f"{club.page}roster/", {"file": SimpleUploadedFile("list", data), **form})


def assert_refused(club, data, cause, **form):
    before, response = club.members(), send(club, data, **form)
    assert response.status_code == 400 and cause in words(response)
    assert club.members() == before


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1250", ["Łucja", "Růžena"]),
        ("windows-1251", ["Иван", "Юля"]),
        ("windows-1252", ["Søren", "Zoë"]),
        ("windows-1257", ["Šarlote", "Tõnu"]),
        ("macintosh", ["Jüri", "Tõnu"]),
    ],
)
def test_text_is_read_in_the_encoding_that_is_named(club, encoding, names):
    send(club, "\n".join(names).encode(encoding), encoding=encoding)
    assert club.members() == names


def test_unicode_needs_no_encoding_and_the_default_is_baltic(club):
    send(club, "Søren".encode(), encoding="windows-1251")
    send(club, "Žanna".encode("windows-1257"))
    assert club.members() == ["Søren", "Žanna"]
    assert_refused(club, "Maša".encode("windows-1252"), "in the encoding windows-1257")
    assert_refused(club, b"Uku", "'encoding' has a wrong value", encoding="rot13")


@every_format
def test_only_the_rows_that_show_are_added(club, book):
    send(club, book([["Nimi"], ["Anu"], ["Bert"], ["#N/A"], ["Cärol"]], hidden=[3, 4]))
    assert club.members() == ["Anu", "Cärol"]


@every_format
def test_what_only_the_host_can_know_is_refused(club, book):
    merged = book([["Nimi"], ["Tamm", "Mari"], ["Kask", "Jüri"]], merge_heading=True)
    assert_refused(club, merged, "which column has the first names")
    for second in ([["Nimi"], ["Kati"]], [["Kati"], ["Ott"]], [["Kati Sepp"]]):
        assert_refused(club, book([["Nimi"], ["Mari"]], second), "“7a” or “7b”")


@every_format
@pytest.mark.parametrize("cell", ["#N/A", "=B9"])
def test_a_failed_formula_is_pointed_out(club, book, cell):
    assert_refused(club, book([["Nimi"], ["Anu"], [cell], ["Bert"]]), "Row 3 has a formula")
    assert_refused(club, book([["Anu"], ["Bert"], [cell]]), "Row 3 has a formula")


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("Nimi;Hinne\nAnu;5\nBert;4\nKeskmine;4,5", ["Anu", "Bert"]),
        ("Anu\nBert\nKeskmine", ["Anu", "Bert"]),
        ('Student,ID,Quiz\n    Points Possible,,10\n"Tamm, Mari",7,9', ["Tamm, Mari"]),
        ("Élève\nAnu\nBert", ["Anu", "Bert"]),
        ("Фамилия;Имя\nTamm;Anu\nKask;Bert", ["Anu", "Bert"]),
        ("Karl Tamm\nKarl Tamm", ["Karl Tamm", "Karl Tamm (2)"]),
        ("Eesnimi;Perenimi\nKarl;Tamm\nKarl;Tamm", ["Karl", "Karl (2)"]),
        ("Nimi\nKivisildnik-Tammemägi, Anna-Liisa", ["Anna-Liisa K."]),
        ("name1,name2\nMari,Tamm\nJüri,Kask", ["Jüri", "Mari"]),
        ('Nimi\n"Mari\nTamm"\nJüri', ["Jüri", "Mari Tamm"]),
        ("علی\u200cرضا\nMa\u200cri", ["علی\u200cرضا", "Mari"]),
    ],
)
def test_lists_that_are_read_and_add_nobody_the_second_time(club, text, members):
    first = words(club.upload(text))
    assert club.members() == members and "already" not in first
    assert f"{len(members)} w" in words(club.upload(text)).partition("0 members added")[2]
    assert club.members() == members


def test_a_file_and_a_paste_of_the_same_class_add_it_once(club):
    response = send(club, b"Eesnimi;Perenimi\nMari;Tamm\nOtt;Kask", names="Mari\nOtt\nUku")
    assert club.members() == ["Mari", "Ott", "Uku"] and "already" not in words(response)


def test_another_class_s_namesake_is_asked_about(club):
    club.upload("Mari\nJüri\nOtt")
    assert_refused(club, b"Kati\nMari\nUku", "Is “Mari” the member “Mari”, or another pupil?")
    assert "3 were already in the club: Mari" in words(club.upload("Mari\nJüri\nOtt\nKati"))
