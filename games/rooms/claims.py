"""Asking for a room's seat or an event's name, and being answered. Who may answer, and what a yes
gives, is the caller's business. The room or event is locked meanwhile."""

import random

from games.common import gone, labels, limits
from games.models import Claim, Event, Room
from games.rooms import notices

MOST_FOR_ONE = 8


def ask(place: Room | Event, wanted: int, device: str) -> None:
    """Those who ask for the same thing get different signs. Asking again changes nothing."""
    rivals = dict(place.claims.filter(wanted=wanted).values_list("device", "sign"))
    if device in rivals:
        return
    if len(rivals) >= MOST_FOR_ONE:
        raise limits.too_fast()
    sign = random.choice(list(set(range(len(labels.PICTURES))) - set(rivals.values())))
    notices.forget(place, device=device, kind=notices.Kind.REFUSED)
    place.claims.create(wanted=wanted, device=device, sign=sign)


def find(place: Room | Event, claim_id: int) -> Claim:
    """An answer names the very request that was looked at, whoever has asked since."""
    if claim := place.claims.filter(id=claim_id).first():
        return claim
    raise gone()


def settle(place: Room | Event, wanted: int, winner: str = "") -> None:
    """Once it has been given to someone, or is no longer to be had. The others are told no."""
    for claim in place.claims.filter(wanted=wanted):
        if claim.device != winner:
            notices.tell(place, claim.device, notices.Kind.REFUSED)
        claim.delete()
