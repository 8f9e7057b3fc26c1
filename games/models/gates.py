"""The one clock of a class game."""

from django.db import models

from games.models.rooms import Deal, Event


class Gate(models.Model):
    """Makes each throw for all the rooms of a deal at once, when their players have chosen."""

    class Stage(models.TextChoices):
        CHOOSING = "choosing"
        CHOICES = "choices"  # a pause, to show what the class chose after a first throw
        RACE = "race"  # a pause between two turns
        OVER = "over"

    deal = models.OneToOneField(Deal, models.CASCADE, related_name="gate")
    event = models.ForeignKey(Event, models.CASCADE, related_name="gates")
    round = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=1)
    rules = models.CharField(max_length=16)

    turn = models.PositiveSmallIntegerField(default=0)
    throws = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.RACE, db_index=True)
    # None while the clock stands: at the host's word, or since nobody can be heard.
    due_at = models.DateTimeField(null=True)
    turn_began_at = models.DateTimeField(null=True)
    paused = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    closes_at = models.DateTimeField(null=True)

    seconds = models.PositiveSmallIntegerField()
    pauses = models.BooleanField(default=True)
    coach = models.BooleanField(default=True)
    # Somebody plays from the big screen, and so needs all three throws and the whole clock.
    on_paper = models.BooleanField(default=False)

    # For the big screen: the choices after this turn's first throw, and after the most divided one.
    choices = models.JSONField(null=True)
    most_divided = models.JSONField(null=True)
