"""Who is told what, and when."""

import re

import pytest

from games.models import Room
from games.push import news
from games.push.models import Subscription
from tests.club.school import Club
from tests.support.device import play
from tests.support.history import DAY, add_device, attempt, code_in, history, invite, remove_friend
from tests.support.table import Table


class Pair:
    """A game in which the first is to move, and the second has asked to be told."""

    def __init__(self, service, wait, **options):
        self.table = Table(2, **{"over_days": "true", **options})
        self.code = self.table.code
        self.first, self.second = self.table.in_order()
        self.names = [self.table.me(one)["name"] for one in (self.first, self.second)]
        self.inbox = service.subscribe(self.second)
        wait()

    def hand_over(self):
        self.table.take_turn(self.first)

    def say(self, device, hidden, version, at):
        said = {"hidden": hidden, "version": version, "at": at}
        return device.post(f"/r/{self.code}/look/", json=said).raise_for_status().json()


@pytest.fixture
def pair(service, wait):
    return Pair(service, wait)


def test_your_turn_is_told_once(pair, wait):
    assert pair.inbox.messages == []
    pair.hand_over()
    wait()
    wait(DAY)
    assert pair.inbox.messages == [
        {
            "title": "Your turn",
            "body": f"Also playing: {pair.names[0]}",
            "url": f"/r/{pair.code}/",
            "tag": pair.code,
            "lang": "en",
            "badge": 1,
        }
    ]


def test_a_roll_within_a_turn_is_not_looked_into(pair, wait, monkeypatch):
    looked_into = []
    monkeypatch.setattr(news, "notice", looked_into.append)
    pair.table.act(pair.first, "roll")
    wait()
    assert looked_into == []
    pair.hand_over()
    wait()
    assert looked_into == [pair.code]


def test_each_turn_is_told_if_the_last_was_opened_even_days_ago(pair, wait):
    pair.hand_over()
    wait()
    pair.table.take_turn(pair.second)
    wait()
    wait(3 * DAY)
    pair.hand_over()
    wait()
    assert pair.inbox.titles == ["Your turn", "Your turn"]


def test_a_quick_friend_does_not_make_you_seem_to_be_looking(pair, wait):
    pair.hand_over()
    pair.table.take_turn(pair.second)
    pair.hand_over()
    wait()
    assert pair.inbox.titles == ["Your turn"]


def test_there_is_no_second_until_the_game_is_opened(service, wait):
    pair = Pair(service, wait, turn_seconds="30", over_days="false")
    watching = pair.table.polling(pair.first)
    pair.hand_over()
    wait(present=watching)
    wait(45, present=watching)
    assert pair.table.me(pair.first)["active"], "the timer has played the turn"
    pair.hand_over()
    wait(present=watching)
    assert pair.inbox.titles == ["Your turn"]


def test_none_while_looking_nor_afterwards(pair, wait):
    pair.second.state(pair.code)
    pair.hand_over()
    wait(present=pair.table.polling(pair.second))
    wait(60)
    assert pair.inbox.messages == []


def test_none_while_looking_on_another_device(pair, wait, new):
    add_device(pair.second, laptop := new())
    laptop.state(pair.code)
    pair.hand_over()
    wait(present=pair.table.polling(laptop))
    assert pair.inbox.messages == []


def test_a_hidden_tab_is_not_looking_whichever_word_arrives_first(pair, wait):
    version = pair.second.state(pair.code)["version"]
    pair.say(pair.second, True, version, at=2000)
    pair.say(pair.second, False, version, at=1999)
    pair.hand_over()
    wait(present=pair.table.polling(pair.second))
    assert pair.inbox.titles == ["Your turn"]


def test_what_a_page_has_shown_is_not_told(pair, wait):
    pair.hand_over()
    pair.say(pair.second, True, pair.first.state(pair.code)["version"], at=1)
    wait()
    assert pair.inbox.messages == []


def test_the_end_is_told_to_all_but_who_ended_it(service, wait):
    table = Table(2, over_days="true")
    first, last = table.in_order()
    inboxes = [service.subscribe(device) for device in (first, last)]
    players = play(table.code, table.devices)["players"]
    wait()
    [message] = inboxes[0].messages
    totals = {f"{player['name']} {player['total']}" for player in players}
    assert (message["title"], set(message["body"].split(" · "))) == ("Game over", totals)
    assert (message["badge"], inboxes[1].messages) == (0, [])


def test_an_end_from_before_asking_is_not_told(service, wait, time, new):
    table = Table(2)
    first, _ = table.in_order()
    play(table.code, table.devices)
    wait()
    inbox = service.subscribe(first)
    new().join(table.code, "Late")
    wait()
    assert inbox.messages == []


def test_on_the_same_dice_each_throw_is_a_turn(service, wait):
    pair = Pair(service, wait, dice="same")
    for device in (pair.second, pair.first):
        before = len(pair.inbox.requests)
        pair.table.act(device, "roll", held=[0])
        wait()
    assert len(pair.inbox.requests) == before + 1


def test_the_badge_counts_the_games_that_wait(service, wait, new):
    mari, uku = new(language="et"), new()
    inbox = service.subscribe(mari)
    for _ in range(2):
        code = uku.create(name="Uku", over_days="true", pace="together")
        mari.join(code, "Mari")
        uku.move(code, action="start")
        wait()
    mari.create(name="Mari", level="easy")
    wait()
    assert [(one["title"], one["badge"]) for one in inbox.messages] == [
        ("Sinu kord", 1),
        ("Sinu kord", 2),
    ]
    assert mari.get("/me/push/").json()["badge"] == 2


def test_the_link_brings_the_seat_to_the_phone_that_was_told(service, wait, new):
    pair = Pair(service, wait)
    add_device(pair.second, phone := new())
    inbox = service.subscribe(phone)
    pair.hand_over()
    wait()
    assert [one["url"] for one in inbox.messages] == [f"/r/{pair.code}/#here"]


@pytest.fixture
def friends(service, wait):
    """Two who have played, and the second one's inbox."""
    table = Table(2, rules="classic,card=upper")
    play(table.code, table.devices)
    wait(120)
    return *table.devices, service.subscribe(table.devices[1])


@pytest.mark.parametrize(
    ("over_days", "way"), [("false", "Play now"), ("true", "Take turns over days")]
)
def test_an_invitation_is_told_once_with_its_kind(friends, wait, over_days, way):
    host, _, inbox = friends
    code = host.create(name="P0", over_days=over_days)
    for _ in range(2):
        invite(host, code)
        wait()
    assert [(one["title"], one["body"], one["url"], one["badge"]) for one in inbox.messages] == [
        ("P0 invites you to play", way, f"/r/{code}/", 1)
    ]


def test_a_removed_friend_brings_no_push(friends, wait):
    host, friend, inbox = friends
    code = host.create(name="P0", over_days="true", pace="together")
    friend.join(code, "P1")
    remove_friend(friend)
    wait()
    host.move(code, action="start")
    invite(host, host.create(name="P0"))
    wait()
    assert inbox.messages == []


def test_a_whole_card_tells_the_invited_and_then_the_inviter(friends, service, wait):
    host, friend, inbox = friends
    own = service.subscribe(host)
    challenge = code_in(host.post("/turns/", {"way": "card", "rules": "classic,card=upper"}))
    room, total = attempt(host, challenge)
    invite(host, room)
    wait(120)
    assert [one["url"] for one in inbox.messages] == [f"/x/{challenge}/"] and own.messages == []
    _, theirs = attempt(friend, challenge)
    wait()
    wait(DAY)
    assert [(one["body"], one["url"]) for one in own.messages] == [
        (f"P1 {theirs} · P0 {total}", f"/x/{challenge}/")
    ]
    assert len(inbox.messages) == 1


def test_a_host_is_told_that_a_friend_has_come_by_the_link(service, wait, new):
    host = new()
    inbox = service.subscribe(host)
    code = code_in(host.post("/turns/", {"way": "turns"}))
    wait(120)
    assert inbox.messages == []
    new().join(code, "Uku")
    wait()
    assert inbox.titles == ["Your turn"]


def test_a_clubs_tables_and_homework_tell_nothing(service, wait):
    club = Club()
    night = club.open_night()
    night.join("Mari", "Uku")
    inboxes = [service.new_inbox() for _ in club.phones]
    for phone, inbox in zip(club.phones.values(), inboxes, strict=True):
        answer = phone.post("/me/push/", inbox.subscription, content_type="application/json")
        assert answer.status_code == 200
    night.start_round()
    wait()
    club.phones["Mari"].do(f"/x/{club.set_homework()}/play/")
    # Not even if it is asked for outright.
    everybody = list(Subscription.objects.values_list("access__person", flat=True))
    table, homework = Room.objects.all()
    for room in (table, homework):
        news.invite(room.code, everybody[0], everybody)
    wait()
    assert [inbox.requests for inbox in inboxes] == [[], []]


def test_forget_me_takes_the_subscription(pair, wait):
    pair.hand_over()
    pair.second.post("/me/forget/")
    wait()
    assert (pair.inbox.requests, Subscription.objects.count()) == ([], 0)


def test_a_device_that_is_taken_off_is_told_nothing(pair, service, wait, new):
    add_device(pair.second, lost := new())
    inbox = service.subscribe(lost)
    access = re.findall(r'name="one" value="(\d+)"', pair.second.get("/me/").text)[-1]
    pair.second.post("/me/change/", {"action": "take_off", "one": access})
    pair.hand_over()
    wait()
    assert (inbox.titles, pair.inbox.titles) == ([], ["Your turn"])
    assert [one["service"] for one in history(pair.second)["notifications"]] == [service.origin]


def test_a_device_that_becomes_shared_is_told_nothing(pair, service, wait):
    pair.second.post("/me/shared/")
    pair.hand_over()
    wait()
    assert pair.inbox.requests == []
    answer = pair.second.post("/me/push/", json=service.new_inbox().subscription)
    assert answer.json()["code"] == "illegal"


def test_turning_off(pair, wait):
    pair.hand_over()
    assert pair.say(pair.first, False, 1, at=1)["they_are_told"]
    token = {"X-CSRFToken": pair.second.get("/me/push/").json()["token"]}
    assert pair.second.http.delete("/me/push/", headers=token).json()["endpoints"] == []
    wait()
    assert pair.inbox.requests == []
    assert not pair.say(pair.first, False, 1, at=2)["they_are_told"]
