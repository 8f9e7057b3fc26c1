"""The club's forms. A field that names a row takes only one of this club's, or this night's."""

from typing import Any

from django import forms
from django.http import HttpRequest

from games.club.models import MAX_CLUB_NAME, Entry, Member, Night, Table
from games.common import wrong_value
from games.web.forms import Form, GameOptions, Name, Named, OneOf
from games.web.parsing import TURN_SECONDS


def read(form: type[Form], request: HttpRequest, **rows: Any) -> dict[str, Any]:
    """`rows` gives, by field, those that it may name."""
    bound = form(request.POST)
    for name, field in bound.fields.items():
        if isinstance(field, forms.ModelChoiceField):
            field.queryset = rows[name]
    return bound.read()


def action(request: HttpRequest, *allowed: str) -> str:
    if (chosen := request.POST.get("action", "")) not in allowed:
        raise wrong_value("action")
    return chosen


class ClubName(Form):
    name = Name(MAX_CLUB_NAME)


class SeasonRules(Form):
    best_nights = forms.IntegerField(min_value=1, max_value=99)
    season_start = forms.DateField(required=False, input_formats=["%Y-%m-%d"])


class NewNight(GameOptions):
    rehearsal = forms.BooleanField(required=False)


class Merging(Form):
    into = forms.ModelChoiceField(Member.objects.none())


class Joining(Named):
    another = forms.BooleanField(required=False)


class OfEntry(Form):
    entry = forms.ModelChoiceField(Entry.objects.none())


class Renaming(Named):
    member = forms.ModelChoiceField(Member.objects.none())


class Answer(Form):
    claim = forms.IntegerField()


class Voiding(Form):
    table = forms.ModelChoiceField(Table.objects.none())
    void = forms.BooleanField(required=False)


class Ending(Form):
    ends = forms.CharField(required=False)
    utc_offset = forms.CharField(required=False)


class Settings(GameOptions):
    hints = forms.NullBooleanField()
    locked = forms.NullBooleanField()
    show_dice = forms.NullBooleanField()
    naming = OneOf(*Night.Naming.values)
    turn_seconds = forms.TypedChoiceField(
        choices=[(seconds, "") for seconds in TURN_SECONDS], coerce=int, required=False
    )
