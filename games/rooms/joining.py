"""Taking a seat in a room."""

from django.db.models import Max

from games.common import Refused, name_key
from games.engine.dice import REAL
from games.models import Player, Room
from games.rooms import changes, notices
from games.rooms.opening import Newcomer
from games.state import Seat, Setup, Snapshot, store


def join(code: str, device: str, name: str = "") -> None:
    """Seat a device, or once the game is on, put it in line. Doing it again changes nothing."""

    def seat_device(snapshot: Snapshot) -> None:
        room = snapshot.room
        if room.is_in(device):
            return
        check_seats_itself(room)
        if room.locked:
            raise Refused("forbidden", "The host has locked this room. You can still watch.")
        own = _left_by(room, device, name) or _left_by(room, device)
        number = (
            _come_again(room, own, name) if own else add_player(room, Newcomer(name, device)).seat
        )
        if room.host is None:
            Room.objects.filter(id=room.id).update(host_seat=number)

    if not store.current(code).room.is_in(device):  # so that it does not even use up a version
        changes.rearrange(code, seat_device)


def _left_by(room: Setup, device: str, name: str = "") -> Seat | None:
    left = (s for s in room.seats.values() if s.device == device and s.status == Player.Status.LEFT)
    return next((seat for seat in left if not name or name_key(seat.name) == name_key(name)), None)


def _come_again(room: Setup, seat: Seat, name: str) -> int:
    """With the same number, and so with the evening's wins."""
    check_space(room)
    Player.objects.filter(id=seat.id).update(name=name or seat.name, **_placed(room, seat.seat))
    notices.forget(room.row, device=seat.device, kind__in=notices.OUT)
    return seat.seat


def _placed(room: Setup, number: int) -> dict[str, object]:
    if room.phase == "lobby":
        return {"status": Player.Status.SEATED, "position": number}
    return {"status": Player.Status.WAITING}


def check_space(room: Setup) -> None:
    if not room.has_space:
        raise Refused("illegal", "All eight seats are taken. Others can watch.")


def check_seats_itself(room: Setup) -> None:
    if not room.policy.seats_itself:
        raise Refused("forbidden", "This table is joined through its club night.")


def add_player(room: Setup, person: Newcomer) -> Player:
    check_space(room)
    earlier = Player.objects.filter(game__room_id=room.id).aggregate(last=Max("seat"))
    seat = (earlier["last"] or 0) + 1
    return Player.objects.create(
        game_id=room.game_id, seat=seat, **_placed(room, seat), **vars(person)
    )


def add_seat(snapshot: Snapshot, device: str, name: str = "") -> None:
    """One more player on a device that is passed around."""
    room = snapshot.room
    if room.locked and not room.is_host(device):
        raise Refused("forbidden", "The host has locked this room. You can still watch.")
    if own := name and _left_by(room, device, name):
        _come_again(room, own, name)
    else:
        add_player(room, Newcomer(name, device))


def add_bot(snapshot: Snapshot, level: str) -> None:
    if snapshot.room.phase == "playing":
        raise Refused("illegal", "The game has already started.")
    if snapshot.room.dice == REAL.id:
        raise no_bots()
    add_player(snapshot.room, Newcomer(bot=level))


def no_bots() -> Refused:
    return Refused("illegal", "A bot cannot throw real dice.")
