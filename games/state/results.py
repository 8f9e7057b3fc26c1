"""The end of a game: each card's place, and what it leaves in its person's history."""

from collections import Counter
from collections.abc import Mapping

from games.engine.even_turns import after_turns
from games.engine.player import PlayerState
from games.engine.ranking import places
from games.models import First, Game, LoggedMove, Player, Result, Room, rows
from games.state import store
from games.state.rooms import RoomState
from games.state.snapshots import Snapshot


def finish(snapshot: Snapshot) -> None:
    game, room = snapshot.game, snapshot.room
    rows.update(Game, {"id": room.game_id}, finished_at=snapshot.changed_at)
    rows.update(Room, {"id": room.id}, paused=False, stopped_at=None)
    stood_in = rows.values(
        LoggedMove, "player_id", game_id=room.game_id, by_stand_in=True, action="score"
    )
    bot_turns, even = Counter(stood_in), _even_totals(snapshot)
    totals = {player.id: even.get(player.id, game.total(player)) for player in game.players}
    ranks_last = room.policy.ranks_stand_ins_last
    is_news = room.policy.enters_history and not room.policy.has_pad and len(room.devices) > 1
    scores = {
        player.id: (
            not (ranks_last and is_bots(bot_turns[player.id], player.turns)),
            totals[player.id],
        )
        for player in game.players
        if game.place(player)
    }
    placed = dict(zip(scores, places(list(scores.values())), strict=True))
    for player in game.players:
        played = bot_turns[player.id]
        rows.update(
            Player,
            {"id": player.id},
            total=game.total(player),
            even_total=even.get(player.id),
            place=placed.get(player.id),
            bot_turns=played,
            unseen=is_news and not player.out,
            by_bot=is_bots(played, player.turns) or bool(played and room.seats[player.id].stand_in),
        )
    if room.policy.enters_history:
        _keep(snapshot, totals)
    if room.challenge and room.challenge.shows_names and room.challenge.is_open:
        _tell_those_before(room.challenge.id, room.game_id)


def _tell_those_before(challenge: int, game: int) -> None:
    done = Player.objects.filter(game__room__challenge=challenge, unseen=False)
    ids = list(done.exclude(total=None).exclude(game=game).values_list("id", flat=True))
    store.outdate(Room.objects.filter(games__players__in=ids))
    Player.objects.filter(id__in=ids).update(unseen=True)


def is_bots(bot_turns: int, turns: int) -> bool:
    return 2 * bot_turns > turns


def place_as_one(deal: int) -> None:
    """The cards of a class game are in many rooms, and are ranked together."""
    cards = Player.objects.filter(game__deal=deal).exclude(place=None)
    found = list(cards.values_list("id", "total", "bot_turns", "turns"))
    scores = [(not is_bots(by_bot, turns), total) for _, total, by_bot, turns in found]
    for (player, *_), place in zip(found, places(scores), strict=True):
        rows.update(Player, {"id": player}, place=place)


def reopen(snapshot: Snapshot) -> None:
    """With real dice, a finished game can still be corrected."""
    game = snapshot.room.game_id
    Game.objects.filter(id=game).update(finished_at=None)
    Player.objects.filter(game=game).update(total=None, even_total=None, place=None)
    Result.objects.filter(player__game=game).delete()
    _count_again(game)


def _count_again(game: int) -> None:
    First.objects.filter(player__game=game).delete()
    Player.objects.filter(game=game, counted=True).update(counted=False)


def _even_totals(snapshot: Snapshot) -> dict[int, int]:
    """Nobody can play a pad's last turns, so whoever is a turn ahead is compared without it.

    A card that no phone keeps is on paper, and holds nobody back.
    """
    game, room = snapshot.game, snapshot.room
    kept = [p for p in snapshot.players if room.policy.has_pad and room.seats[p.id].device]
    fewest = min((p.turns for p in kept if p.turns and not game.rules.is_full(p.card)), default=0)
    return {
        player.id: game.total(after_turns(game.rules, player, snapshot.entries, fewest))
        for player in kept
        if player.turns > fewest > 0
    }


def _keep(snapshot: Snapshot, totals: Mapping[int, int]) -> None:
    """Under half a game counts for nothing, and a card that a bot played is nobody's."""
    room, game = snapshot.room, snapshot.game

    def has_left(player: PlayerState) -> bool:
        return player.out and not game.rules.is_full(player.card)

    counted = [player for player in game.players if 2 * player.turns >= len(game.rules.boxes)]
    placed = places([(not has_left(player), totals[player.id]) for player in counted])
    own = Player.objects.filter(game=room.game_id, by_bot=False).exclude(person=None)
    people = dict(own.values_list("id", "person"))
    if room.policy.has_pad:
        Result.objects.filter(player__game=room.game_id).delete()
        _count_again(room.game_id)
    Result.objects.bulk_create(
        Result(
            person_id=people[player.id],
            name=room.seats[player.id].name,
            match=_match(snapshot),
            kind=room.challenge.kind if room.challenge else "",
            player_id=player.id,
            group_id=_group(room),
            finished_at=snapshot.changed_at,
            rules=game.rules.id,
            total=totals[player.id],
            won=len(counted) > 1 and place == 1 and not has_left(player),
            left=has_left(player),
            whole=game.rules.is_full(player.card) and totals[player.id] == game.total(player),
        )
        for player, place in zip(counted, placed, strict=True)
        if player.id in people
    )


def _group(room: RoomState) -> int | None:
    if room.challenge:
        return room.challenge.group_id
    return room.group.id if room.group else None


def _match(snapshot: Snapshot) -> str:
    challenge = snapshot.room.challenge
    if challenge and challenge.shows_names and challenge.is_open:
        return f"challenge-{challenge.id}"
    return f"game-{snapshot.room.game_id}"
