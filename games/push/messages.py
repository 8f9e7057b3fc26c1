"""What a notification says, and the number on the icon."""

from typing import Any

from babel.lists import format_list

from games.common import N_, Page, translate
from games.history import invitations
from games.push import news
from games.push.models import Push
from games.state import Snapshot, people, unfinished

MOST_NAMED = 8


def badge(user: people.User) -> int:
    """The games in which a friend waits for their move or their answer."""
    games = unfinished.of(user, "en")
    return sum(game.is_urgent for game in games) + len(invitations.waiting_for(user.id))


def of(push: Push, snapshot: Snapshot) -> dict[str, Any]:
    """As the service worker shows it."""
    room, access, language = snapshot.room, push.subscription.access, push.subscription.language
    own = news.own_seats(room, push.subscription)
    title, body = _words(push, snapshot, language)
    # As on the first page, the link brings a seat over from their other device.
    elsewhere = own and room.phase != "finished" and not room.is_in(access.device_id)
    page = Page("challenge", room.challenge.code) if room.challenge else room.page
    return {
        "title": title,
        "body": body,
        "url": page.path + ("#here" if elsewhere else ""),
        "tag": page.code,
        "lang": language,
        "badge": badge(people.User(access.device_id, access.person)),
    }


def _words(push: Push, snapshot: Snapshot, language: str) -> tuple[str, str]:
    room, names = snapshot.room, snapshot.room.names(language)
    if push.kind == Push.Kind.INVITATION:
        name = push.inviter and push.inviter.name
        when = N_("Take turns over days") if room.challenge or room.over_days else N_("Play now")
        way = translate(language, when)
        if not name:
            return translate(language, "A friend invites you to play"), way
        return translate(language, "%(name)s invites you to play", name=name), way
    if room.challenge:
        cards = news.finished_in(room)[:MOST_NAMED]
        totals = [f"{unfinished.name_of(card, language)} {card.total}" for card in cards]
        return translate(language, "Game over"), " · ".join(totals)
    if push.kind == Push.Kind.END:
        players = sorted(snapshot.players, key=lambda player: snapshot.place(player) or 0)
        totals = [f"{names[player.id]} {snapshot.result(player)}" for player in players]
        return translate(language, "Game over"), " · ".join(totals)
    own = news.own_seats(room, push.subscription)
    others = [names[seat.id] for seat in room.seated if seat not in own]
    listed = format_list(others, locale=language.replace("-", "_"))
    company = translate(language, "Also playing: %(names)s", names=listed) if others else "Yahtzee"
    return translate(language, "Your turn"), company
