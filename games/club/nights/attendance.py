"""Leaving a night, being removed, and coming back. All of these run inside `changing_night`."""

from django.utils import timezone

from games.club.models import Entry, Night
from games.club.nights import tables
from games.common import Refused
from games.models import Player
from games.rooms import claims, people


def leave(night: Night, device: str) -> None:
    """Their results stay, and a bot plays out their game."""
    if not night.entries.filter(device=device).exists():
        raise Refused("illegal", "That player is not in the game.")
    for entry in night.entries.filter(device=device, status=Entry.Status.IN):
        Entry.objects.filter(id=entry.id).update(status=Entry.Status.LEFT)
        play_out(night, entry)


def play_out(night: Night, entry: Entry) -> None:
    tables.at_table(entry, people.stand_in, Player.Status.SEATED)


def remove(night: Night, entry: Entry) -> None:
    Entry.objects.filter(id=entry.id).update(status=Entry.Status.REMOVED)
    claims.settle(night.event, entry.id)
    tables.at_table(entry, people.remove, Player.Status.SEATED)


def let_in(night: Night, entry: Entry) -> None:
    if not (entry.device or entry.bot_name):
        raise Refused("illegal", "That player is not in the game.")
    Entry.objects.filter(id=entry.id).update(status=Entry.Status.IN, joined_at=timezone.now())
    tables.at_table(entry, people.admit, Player.Status.LEFT)
    if not entry.bot_name:
        tables.at_table(entry, people.come_back, Player.Status.SEATED)
