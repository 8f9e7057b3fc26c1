"""Leaving a night, being removed, and coming back. All of these run inside `changing_night`."""

from django.utils import timezone

from games.club.models import Entry, Night
from games.club.nights import tables
from games.common import Refused
from games.models import Player
from games.rooms import claims, people
from games.state import Snapshot


def leave(night: Night, device: str, entry: Entry | None = None) -> None:
    """One of the device's pupils, or all. Their results stay, and a bot plays out their game."""
    own = [one for one in night.entries.filter(device=device) if entry in (None, one)]
    if not own:
        raise Refused("illegal", "That player is not in the game.")
    for one in own:
        if one.status == Entry.Status.IN:
            Entry.objects.filter(id=one.id).update(status=Entry.Status.LEFT)
            play_out(night, one)


def play_out(night: Night, entry: Entry) -> None:
    tables.at_table(entry, _play_out, Player.Status.SEATED)


def _play_out(snapshot: Snapshot, player: int) -> None:
    (people.leave if snapshot.room.has_real_dice else people.stand_in)(snapshot, player)


def remove(night: Night, entry: Entry) -> None:
    """They take no more part. What they have earned stays."""
    Entry.objects.filter(id=entry.id).update(status=Entry.Status.REMOVED)
    claims.settle(night.event, entry.id)
    tables.at_table(entry, people.remove, Player.Status.SEATED)


def erase(night: Night, entry: Entry, erased: bool) -> None:
    """The night's results so far count no more for them, or count again. Others' points hold."""
    entry.chairs.filter(player__game__finished_at__isnull=False).update(erased=erased)


def let_in(night: Night, entry: Entry) -> None:
    if not (entry.device or entry.is_bot or entry.no_device):
        raise Refused("illegal", "That player is not in the game.")
    Entry.objects.filter(id=entry.id).update(status=Entry.Status.IN, joined_at=timezone.now())
    tables.at_table(entry, people.admit, Player.Status.LEFT)
    if not entry.is_bot:
        tables.at_table(entry, people.come_back, Player.Status.SEATED)
