"""Reading the fields of the club's forms."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from games.common.refusals import Refused, wrong_value

T = TypeVar("T")
M = TypeVar("M", bound=Model)


def choice(request: HttpRequest, name: str, meanings: Mapping[str, T]) -> T:
    if request.POST.get(name) not in meanings:
        raise wrong_value(name)
    return meanings[str(request.POST[name])]


def one_of(request: HttpRequest, name: str, allowed: Collection[str]) -> str:
    return choice(request, name, {value: value for value in allowed})


def flag(request: HttpRequest, name: str) -> bool:
    return choice(request, name, {"true": True, "false": False})


def row(request: HttpRequest, name: str, among: QuerySet[M]) -> M:
    text = request.POST.get(name, "")
    is_id = text.isascii() and text.isdecimal() and len(text) < 16
    found = among.filter(pk=text).first() if is_id else None
    if found is None:
        raise Refused("stale", "That is no longer there. Reload the page.")
    return found
