"""Which devices are on a live page, and what they ask for there."""

from django.db import models

from games.common.devices import DEVICE_ID_LENGTH
from games.models.rooms import Event, Room


class Claim(models.Model):
    """A device's request for a seat in a room, or for a name at an event, until it is answered."""

    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="claims")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="claims")
    device = models.CharField(max_length=DEVICE_ID_LENGTH)
    # The seat's number, or the id of the event's entry.
    wanted = models.PositiveBigIntegerField()
    # Shown on the asking device and beside the request, so that the two can be compared.
    sign = models.PositiveSmallIntegerField()


class Lease(models.Model):
    """When a server process last said that those it has listed are still here."""

    renewed_at = models.DateTimeField()


class Presence(models.Model):
    """A device that has a live page open on one process, or had it."""

    page = models.CharField(max_length=16)
    device = models.CharField(max_length=DEVICE_ID_LENGTH)
    lease = models.ForeignKey(Lease, models.CASCADE)
    left_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["page", "device", "lease"], name="listed_once")
        ]
