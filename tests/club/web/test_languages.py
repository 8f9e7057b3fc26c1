"""Who gets which language: a phone, the projector, the paper, and a pupil's parents."""

import html
import re

import pytest
from django.test import Client

from games.club.models import Night
from tests.club.school import Phone
from tests.support.pages import words

NAMES = ["Zoja", "Юля", "Õie", "Tiit", "Іван"]


def language(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


def sheets(page):
    return page.partition('<main class="sheets"')[2]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        (None, "et"),
        ("*", "et"),
        ("fi-FI,fi;q=0.9", "en"),
        ("fi,ru;q=0.8,en;q=0.5", "ru"),
        ("uk-UA,ru;q=0.9", "uk"),
        ("et-EE", "et"),
        (";;;", "en"),
    ],
)
def test_a_browser_gets_the_best_that_it_asks_for(transactional_db, asked, given):
    client = Client(headers={"Accept-Language": asked} if asked else {})
    assert language(client.get("/")) == language(client.get("/no-such-page/")) == given


def test_the_switch_wins_over_the_browser_and_the_address_over_both(transactional_db):
    phone = Phone("ru")
    phone.get("/language/uk/")
    assert language(phone.get("/rules/", language="xx")) == "uk"
    page = phone.get("/rules/", language="et", rules="yatzy")
    assert language(page) == "et"
    switch = re.search(r'href="(/language/ru/[^"]*)"', page.text)[1]
    assert language(phone.client.get(switch, follow=True)) == "ru"


def test_an_address_with_too_many_fields_is_refused_in_the_readers_language(transactional_db):
    answer = Phone("uk").get("/rules/?" + "a=1&" * 1001)
    assert (answer.status_code, language(answer)) == (400, "uk")


def test_every_way_in_has_the_four_names_before_its_form(club, night):
    for path in (night.page, club.page):
        top = Phone().get(path).text.partition("<form")[0]
        assert re.findall(r'lang="\w+"[^>]*>(\w+)</a>', top) == [
            "Eesti", "English", "Русский", "Українська",
        ]  # fmt: skip


def test_the_projector_has_its_own_language_and_the_next_night_keeps_it(club, night):
    night.join("Anu", "Bert")
    night.act("settings", projector_language="et")
    assert "Liitunud on 2 mängijat" in night.projector()
    assert "Liitunud on 2" in night.host.get(f"{night.page}screen/update.json").json()["html"]
    assert "2 players have joined" in words(night.host.get(f"{night.page}host/"))
    assert "You are in" in words(night.phones["Anu"].get(night.page))

    night.act("show", showing="season")
    piece = re.search('data-load="([^"]*)"', night.host.read(f"{night.page}screen/"))[1]
    assert "Sel hooajal pole veel mängitud" in words(night.host.get(piece))

    night.act("end_night")
    later = club.open_night()
    assert "Skanni kood" in later.projector()
    later.act("settings", projector_language="device")
    assert "Scan the code" in later.projector()
    wrong = {"action": "settings", "projector_language": "xx"}
    assert later.host.post(f"{later.page}change/", wrong).status_code == 400
    assert Night.objects.latest("id").projector_language == "device"


def test_the_papers_language_is_kept_apart_from_the_teachers(club, night):
    host = club.host
    link = re.search(r'href="(/paper-language/et/[^"]*)"', host.read("/print/rules/"))[1]
    assert host.get(link).headers["Location"] == "/print/rules/"
    for path, said in {
        "/print/rules/": "Kuidas mängida",
        "/print/cards/": "Täismaja",
        "/lessons/1/sheet/": "Koju kaasa",
        f"{night.page}print/poster/": "Skanni kood",
        "/lessons/1/": "To take home",
    }.items():
        page = host.read(path)
        assert said in sheets(page) and ">Print</button>" in page
    assert host.get("/paper-language/xx/").status_code == 404
    assert host.get("/paper-language/et/", back="//other.test/").headers["Location"] == "/"


def test_each_report_can_be_in_the_parents_language(club):
    club.upload("Anu\nIvan\nOksana\nUku")
    ivan, oksana = (f"for{club.member_id(name)}" for name in ("Ivan", "Oksana"))
    host, reports = club.host, f"{club.page}reports/"
    host.get("/paper-language/et/")
    assert f'name="{ivan}" value="ru"' in host.read(f"{reports}languages/")

    page = host.read(reports, **{ivan: "ru", oksana: "uk", "for0": "ru", "forget": "xx"})
    printed = re.findall(r'(?s)report" lang="(\w+)">.*?<bdi>(\w+).*?</b>(\w+)</p>', page)
    assert printed == [
        ("et", "Anu", "Tunnid"), ("ru", "Ivan", "Уроки"),
        ("uk", "Oksana", "Уроки"), ("et", "Uku", "Tunnid"),
    ]  # fmt: skip
    again = host.read(re.search('id="parents"[^>]*href="([^"]*)"', page)[1])
    assert f'name="{oksana}" value="uk" checked' in again

    alone = host.read(reports, member=club.member_id("Ivan"))
    link = re.search(r'href="(\?[^"]*)" lang="ru"', alone)[1]
    assert re.findall(r'report" lang="(\w+)"', host.read(reports + link)) == ["ru"]
    assert 'report" lang="ru"' not in host.read(reports)
    assert Phone().get(f"{reports}languages/").status_code == 403


@pytest.mark.parametrize(
    ("code", "separator", "in_order"),
    [
        ("et", ";", "Zoja Tiit Õie Іван Юля"),
        ("en", ",", "Õie Tiit Zoja Іван Юля"),
        ("ru", ";", "Іван Юля Õie Tiit Zoja"),
        ("uk", ";", "Іван Юля Õie Tiit Zoja"),
    ],
)
def test_lists_and_spreadsheets_follow_the_reader(club, night, code, separator, in_order):
    club.upload("\n".join(NAMES))
    lines = club.host.get(f"{club.page}cards.csv", language=code).content.decode("utf-8-sig")
    assert [line.split(separator)[0] for line in lines.splitlines()] == ["name", *in_order.split()]
    to_pick = html.unescape(Phone(code).get(night.page).text)
    assert re.findall(r'name="name" value="(\w+)"', to_pick) == in_order.split()
    night.join(*NAMES)
    night.act("settings", projector_language=code)
    assert in_order in night.projector()


@pytest.mark.parametrize(
    "text",
    [
        "5-А клас\nПрізвище;Ім’я\nШевченко;Оксана\nБондар;Тарас\nУсього;2",
        "Імʼя учня\nОксана\nТарас\nВсього учнів: 2",
        "5 Б класс\nФамилия;Имя\nШевченко;Оксана\nБондар;Тарас\nИтого;2",
    ],
)
def test_a_class_list_may_have_russian_or_ukrainian_headings(club, text):
    club.upload(text)
    assert club.members() == ["Оксана", "Тарас"]
