"""Short ways for friends to play again."""

from tests.support.device import play
from tests.support.history import code_in
from tests.support.pages import seat_link

SHORT = "classic,card=upper"


def take_turns(device, way="turns"):
    return code_in(device.post("/turns/", {"way": way, "name": "P0", "rules": SHORT}))


def play_today(device, name=""):
    code = code_in(device.post("/daily/play/", {"name": name}))
    return play(code, [device])["players"][0]["total"]


def on_a_new_phone(room, old, phone):
    """They finish a second game there, and then play a third as that phone's own person."""
    room.do("rematch")
    phone.post(*seat_link(old.post(f"/r/{room.code}/seats/{room.me(old)['id']}/link/")))
    play(room.code, [room.host, phone])
    play_together(room.host, phone)


def play_together(host, guest):
    code = host.create(name="P0", rules=SHORT, pace="together")
    guest.join(code, "P1")
    host.move(code, action="start")
    play(code, [host, guest])
