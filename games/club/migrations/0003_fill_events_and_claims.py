"""Apart from the changes to tables, which PostgreSQL does not take in one transaction with it."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    event, claim, room, player = (
        apps.get_model("games", name).objects for name in ("Event", "Claim", "Room", "Player")
    )
    for night in apps.get_model("club", "Night").objects.all():
        night.event = event.create(kind="night", code=night.code)
        night.save()
        room.filter(id__in=night.tables.values("room")).update(event=night.event)
        for entry in night.entries.exclude(claimant=""):
            claim.create(event=night.event, wanted=entry.id, device=entry.claimant, sign=0)
    for seat in player.exclude(claimant=""):
        game = seat.game
        if not game.room.games.filter(number__gt=game.number).exists():
            claim.create(room=game.room, wanted=seat.seat, device=seat.claimant, sign=0)


class Migration(migrations.Migration):
    dependencies = [("club", "0002_night_event")]

    operations = [migrations.RunPython(fill)]
