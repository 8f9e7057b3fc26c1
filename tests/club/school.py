"""A club as its people use it, through Django's test client with CSRF enforced."""

import csv
import html
import io
import re
from datetime import timedelta
from unittest import mock

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Q
from django.test import Client
from django.utils import timezone

from games.club.models import Entry, Member, Table
from games.live import presence
from games.models import Claim, Lease, Presence
from games.rooms import timeouts, timing
from games.rooms.class_game import clock as class_clock
from tests.support.device import LIGHTEST_FORM, own_move
from tests.support.local import forget_limits
from tests.support.pages import unwrapped, words
from tests.support.server import eventually


class Phone:
    def __init__(self, language="en"):
        self.client = Client(enforce_csrf_checks=True, headers={"Accept-Language": language})
        self.get(LIGHTEST_FORM)

    def get(self, path, **query):
        return self.client.get(path, query or None)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, words(response)
        return html.unescape(unwrapped(response.text))

    def post(self, path, data=None, **options):
        forget_limits()  # a test is quicker than the rate limits allow
        token = {"X-CSRFToken": self.client.cookies["csrftoken"].value}
        return self.client.post(path, data or {}, headers=token, **options)

    def do(self, path, **form):
        """Posts a form that must be accepted, and returns where it leads."""
        response = self.post(path, form)
        assert response.status_code == 302, words(response)
        return response.headers["Location"]

    def csv(self, path, **query):
        text = self.get(path, **query).content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))

    def room(self, code):
        return self.get(f"/r/{code}/state.json").json()

    def send(self, code, **move):
        return self.post(f"/r/{code}/moves/", move, content_type="application/json")

    def player(self, code, name):
        return next(player for player in self.room(code)["players"] if player["name"] == name)


class Club:
    def __init__(self, name="Täringuklubi"):
        self.host = Phone()
        self.page = self.host.do("/clubs/", name=name)
        self.phones = {}

    def open_night(self, **form):
        return Night(self, self.host.do(f"{self.page}nights/", **form).removesuffix("host/"))

    def upload(self, content):
        data = content.encode() if isinstance(content, str) else content
        return self.host.post(f"{self.page}roster/", {"file": SimpleUploadedFile("list", data)})

    def change(self, action, **form):
        self.host.do(f"{self.page}change/", action=action, **form)

    def key(self):
        return re.search(r"/clubs/key/#(\w+)", self.host.read(self.page))[1]

    def members(self):
        return [name for (name,) in self.host.csv(f"{self.page}roster.csv")[1:]]

    def member_id(self, name):
        return Member.objects.get(club__code=self.page[3:-1], name=name).id

    def member_page(self, name):
        return f"{self.page}members/{self.member_id(name)}/"

    def cards(self):
        return dict(self.host.csv(f"{self.page}cards.csv")[1:])

    def set_homework(self, **form):
        """Gives its code."""
        page = self.host.read(self.host.do(f"{self.page}homework/", **form))
        return re.search(r"/x/(\w{6})/", page)[1]

    def marks(self):
        """Of the latest homework that each member is listed for."""
        rows = self.host.csv(f"{self.page}homework.csv")[1:]
        return {name: int(total) if total else None for name, _, total in rows}

    def season(self):
        """Each member's points, best first."""
        return {row[1]: float(row[2]) for row in self.host.csv(f"{self.page}season.csv")[1:]}

    def play_night(self, *rounds, **form):
        night = self.open_night(**form)
        night.join(*{name: None for scores in rounds for name in scores})
        for scores in rounds:
            night.play_round(**scores)
        night.act("end_night")
        return night


class Night:
    def __init__(self, club, page):
        self.club, self.host, self.phones, self.page = club, club.host, club.phones, page
        self.code = page[3:-1]

    def join(self, *names):
        """Each on their own phone, which is the same all season."""
        for name in names:
            self.phones[name] = self.phones.get(name) or Phone()
            self.phones[name].do(f"{self.page}join/", name=name)

    def share(self, owner, *names):
        for name in names:
            self.phones[name] = self.phones[owner]
            self.phones[name].do(f"{self.page}join/", name=name, another="1")

    def ask(self, name, **form):
        """A new phone that has tried to join."""
        phone = Phone()
        phone.do(f"{self.page}join/", name=name, **form)
        return phone

    def present(self, *names):
        for name in names:
            self.host.do(f"{self.page}present/", name=name)

    def tick_page(self):
        """Opens "Pupils with no device", and gives what sends it with these members ticked."""
        page = self.host.read(f"{self.page}present/")
        shown = dict(re.findall(r'type="hidden" name="(\w+)" value="([\d ]*)"', page))

        def send(*names, **form):
            ticked = [self.club.member_id(name) for name in names]
            self.host.do(f"{self.page}present/", **shown, ticked=ticked, **form)

        return send

    def total(self, name, total, **form):
        return self.host.post(f"{self.page}totals/", {"name": name, "total": total, **form})

    def console(self):
        return words(self.host.get(f"{self.page}host/"))

    def projector(self):
        return words(self.host.get(f"{self.page}screen/"))

    def start_round(self, **form):
        self.host.do(f"{self.page}rounds/", **form)

    def press(self, times=1, **form):
        """The desk's main button."""
        for _ in range(times):
            self.host.do(f"{self.page}next/", **form)

    def press_until(self, words):
        for _ in range(60):
            if words in self.projector():
                return
            self.press()
        raise AssertionError(f"the projector never showed {words!r}")

    def vote(self, name, option):
        self.phones[name].do(f"{self.page}vote/", entry=self.entry_id(name), option=option)

    def act(self, action, name=None, **form):
        entry = {"entry": self.entry_id(name)} if name else {}
        self.host.do(f"{self.page}change/", action=action, **entry, **form)

    def answer(self, action, name):
        """The oldest request for this name."""
        self.act(action, claim=Claim.objects.filter(wanted=self.entry_id(name)).earliest("id").id)

    def entry_id(self, name):
        return Entry.objects.get(
            Q(member__name=name) | Q(own_name=name), night__event__code=self.code
        ).id

    def table_id(self, round):
        return Table.objects.get(night__event__code=self.code, round=round).id

    def screen_key(self):
        return re.search(r"screen/#([\w-]+)", self.host.read(f"{self.page}host/"))[1]

    def state(self, phone=None):
        return (phone or self.host).get(f"{self.page}state.json").json()

    def points(self, phone=None):
        return {row["name"]: row["points"] for row in self.state(phone)["standings"]}

    def table_of(self, name):
        return self.state(self.phones[name])["your_table"]

    def rooms(self):
        return [table["room"] for table in self.state()["tables"]]

    def seating(self):
        tables = [self.host.room(code)["players"] for code in self.rooms()]
        return [{player["name"] for player in players} for players in tables]

    def round_is_over(self):
        return all(table["finished"] for table in self.state()["tables"])

    def take_turn(self, name, score=None, box="chance"):
        """One roll and a box. With a score from 5 to 30, the dice are loaded to give it."""
        phone, code = self.phones[name], self.table_of(name)
        player = phone.player(code, name)
        roll = {"action": "roll", "player": player["id"], "step": player["step"], "held": []}
        dice = [((score or 17) + index) // 5 for index in range(5)]
        with mock.patch("games.engine.dice.die", side_effect=dice):
            rolled = phone.send(code, **roll)
        assert rolled.status_code == 200, rolled.text
        move = own_move({**rolled.json(), "you": [player["id"]]})
        assert phone.send(code, **move | ({"box": box} if score else {})).status_code == 200

    def play_round(self, **scores):
        """A round of one turn, with these totals."""
        self.start_round()
        for name, score in scores.items():
            self.take_turn(name, score)
        self.end_round()

    def end_round(self):
        self.act("end_round")
        run_clock()
        assert self.round_is_over()

    def awards(self, phone=None, **query):
        """Asks until the coach has finished, as the page does."""
        phone, path = phone or self.host, f"{self.page}awards/"
        eventually(lambda: phone.get(path, **query).status_code != 202, seconds=180, every=0.2)
        return words(phone.get(path, **query))


def later(**length):
    """Inside, the server's clock stands so much later."""
    return mock.patch(
        "django.utils.timezone.now", return_value=timezone.now() + timedelta(**length)
    )


def run_clock():
    """Makes every move that is due now, as a running server does."""
    for class_game in class_clock.running():
        class_clock.tend(class_game)
    while any([timeouts.move_when_due(code) for code in timing.rooms_due(timezone.now())]):  # noqa: C419
        pass


def let_bots_move(times=5):
    for count in range(1, times + 1):
        with later(seconds=2 * count):
            run_clock()


def last_seen(**ago):
    """Everybody who has looked at a page has now been gone for so long."""
    presence.store(presence.noted(), timezone.now() - timedelta(**ago))


def everything_stored():
    models = [model for model in apps.get_models() if model not in (Lease, Presence)]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
