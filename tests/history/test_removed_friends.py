"""Somebody who was removed can neither invite nor follow whoever removed them."""

import pytest

from games.models import Invitation, Person
from tests.history.ways import SHORT, on_a_new_phone, play_today, play_together
from tests.support.device import play
from tests.support.history import (
    add_device,
    history,
    invite,
    reads,
    remove_friend,
)


def test_a_removed_friend_reaches_nobody_and_is_not_told(table):
    room = table(2, rules=SHORT, pace="together", over_days="true")
    pest, quiet = room.devices
    play(room.code, room.devices)
    total = play_today(quiet)
    assert f"P1 {total}" in reads(pest)
    remove_friend(quiet)
    code = pest.create(name="P0")
    invite(pest, code)
    room.do("rematch")
    assert "P1 invitation sent" in reads(pest, f"/r/{code}/invite/")
    assert "friend played" not in reads(pest)
    assert "invites you" not in reads(quiet) and not reads(quiet).startswith("● ")
    assert history(quiet)["removed"] == ["P0"]
    remove_friend(quiet, "bring_back")
    assert "P0 invites you" in reads(quiet) and "1 friend played" in reads(pest)


@pytest.mark.parametrize("way", ["a seat", "a code", "one line"])
def test_a_removed_friend_stays_removed_on_a_new_phone(two, new, way):
    (quiet, old), phone = two.devices, new()
    remove_friend(quiet)
    if way == "a seat":
        on_a_new_phone(two, old, phone)
    elif way == "a code":
        phone.create(name="P1")
        add_device(phone, old)
        play_together(quiet, phone)
    else:
        play_together(quiet, phone)
        one, other = Person.objects.filter(name="P1").values_list("id", flat=True)
        quiet.post("/me/change/", {"action": "join", "one": one, "other": other})
    play_today(quiet)
    invite(phone, phone.create(name="P1"))
    assert Invitation.objects.exists()
    assert "friend played" not in reads(phone) and "invites you" not in reads(quiet)


def test_a_stranger_who_invites_by_a_groups_link_can_be_removed(table, new):
    room, stranger = table(2, rules=SHORT, pace="together"), new()
    play(room.code, room.devices)
    group = room.host.post("/groups/", {"room": room.code}).headers["Location"]
    stranger.post(f"{group}turns/", {"way": "turns", "name": "Stranger"})
    assert "Stranger invites you" in reads(room.host) and "Stranger" in reads(room.host, "/me/")
    unwanted = Person.objects.get(name="Stranger").id
    room.host.post("/me/change/", {"action": "remove", "one": unwanted})
    assert "invites you" not in reads(room.host)
