"""The rows that a finished game leaves in its people's histories."""

from collections.abc import Container

from games.common import name_key
from games.models import Profile, Result
from games.state.snapshots import Snapshot


def keep(snapshot: Snapshot, by_bot: Container[int]) -> None:
    """A club night's games are the club's, and a card that a bot played is nobody's."""
    room, game = snapshot.room, snapshot.game
    if room.event:
        return
    take_back(snapshot)
    seats = [room.seats[player.id] for player in snapshot.players if game.place(player)]
    people = sorted((seat for seat in seats if seat.device), key=lambda seat: seat.seat)
    shared = Profile.objects.filter(device__in=[seat.device for seat in people], shared=True)
    ownerless = set(shared.values_list("device", flat=True))
    results = []
    for seat in people:
        is_guest, player = seat.device in ownerless, game.player(seat.id)
        ownerless.add(seat.device)  # a device's first seat is its owner's
        if seat.id in by_bot or (is_guest and not seat.name):
            continue
        results.append(
            Result(
                device=seat.device,
                guest=name_key(seat.name) if is_guest else "",
                name=seat.name,
                match=_match(snapshot),
                kind=room.challenge.kind if room.challenge else "",
                player_id=seat.id,
                group=room.group,
                finished_at=snapshot.changed_at,
                rules=game.rules.id,
                total=game.total(player),
                won=len(seats) > 1 and game.place(player) == 1,
                whole=game.rules.is_full(player.card),
            )
        )
    Result.objects.bulk_create(results)


def take_back(snapshot: Snapshot) -> None:
    """With real dice, a finished game can still be corrected."""
    if snapshot.room.has_real_dice:
        Result.objects.filter(match=_match(snapshot)).delete()


def _match(snapshot: Snapshot) -> str:
    challenge = snapshot.room.challenge
    if challenge and challenge.shows_names and challenge.is_open:
        return f"challenge-{challenge.id}"
    return f"game-{snapshot.room.game_id}"
