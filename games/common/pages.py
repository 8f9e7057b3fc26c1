"""Addresses, which always come from a route's name."""

from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse


@lru_cache(maxsize=16_384)
def url(route: str, *arguments: str | int) -> str:
    return reverse(route, args=arguments)


class Page(NamedTuple):
    """A live page, such as a room's or a night's."""

    route: str
    code: str

    @property
    def path(self) -> str:
        return url(self.route, self.code)
