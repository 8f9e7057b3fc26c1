"""Playing again with the same people, also when their room is long gone."""

from django.db import transaction

from games.common import Visitor, gone
from games.live import presence
from games.models import Result
from games.rooms import opening
from games.state import profiles, store, unfinished


@transaction.atomic
def room_for(match: str, visitor: Visitor) -> str:
    """The code of a room with the people of that game. It shows on each one's first page."""
    played = Result.objects.select_for_update().filter(match=match, kind="")
    results = sorted(played.order_by("id"), key=lambda result: result.device != visitor.device)
    if not results or results[0].device != visitor.device:
        raise gone()
    own, friends = results[0], {result.device for result in results} - {visitor.device}
    for game in unfinished.of(visitor.device, visitor.language):
        if friends and game.friends == friends:  # one of them was quicker
            return game.room.code
    options = profiles.shown(visitor.device).options | {"rules": own.rules}
    if own.player:
        last = store.current(own.player.game.room.code).room
        if friends & presence.here(last.page):
            return last.code
        options = {key: getattr(last, key) for key in profiles.OPTIONS}
    people = [opening.Newcomer(result.name, result.device) for result in results]
    return opening.open_room(people, host_seat=1, group=own.group, **options).code
