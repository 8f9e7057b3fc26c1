"""The small pieces of a game's screen that a move can change.

A part is a macro of `room/parts.html` with its arguments, under the id of the element it makes.
Comparing arguments finds what changed, and only that is rendered and sent.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, cast

from jinja2.runtime import Macro
from markupsafe import Markup

from games.coach import tables
from games.coach.position import Position
from games.engine.boxes import five_alike
from games.engine.player import PlayerState
from games.engine.rules import RuleSet, upper_sum
from games.screens.templating import environment
from games.state import Snapshot


class Part(NamedTuple):
    macro: str
    kind: str
    """Which of its looks, for a macro that has several."""
    values: tuple[tuple[str, object], ...]


def _part(macro: str, kind: str = "", **values: object) -> Part:
    return Part(macro, kind, tuple(values.items()))


NO_NEWS = _part("since", rules="", scores=())


@cache
def _box(kind: str, points: object) -> Part:
    return _part("box", kind, points=points)


@cache
def _die(face: int) -> Part:
    return _part("die", face=face)


@lru_cache(maxsize=2048)
def render(language: str, element_id: str, part: Part) -> Markup:
    """A part that is a value of another is rendered first, and so cached by itself."""
    values = {k: render(language, "", v) if isinstance(v, Part) else v for k, v in part.values}
    return Markup(_macro(language, part.macro)(element_id, *filter(None, [part.kind]), **values))


@cache
def _macro(language: str, name: str) -> Callable[..., str]:
    module = environment(language).get_template("room/parts.html").module
    return cast(Macro, getattr(module, name))


def of_all_players(snapshot: Snapshot) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    for column, player in enumerate(snapshot.game.players):
        parts |= _turn(snapshot, column, player) | _score(snapshot, column, player)
    return parts


@lru_cache(maxsize=16)
def changed_html(before: Snapshot, after: Snapshot, language: str) -> str:
    """The same for every browser in the room, so it is made once for each language."""
    was: dict[str, Part] = {}
    now: dict[str, Part] = {}
    for column, (old, new) in enumerate(zip(before.game.players, after.game.players, strict=True)):
        if _outlook(before, old) != _outlook(after, new):
            was |= _turn(before, column, old)
            now |= _turn(after, column, new)
        elif old.held != new.held:
            was |= _buttons(before, column, old)
            now |= _buttons(after, column, new)
        if old.turns != new.turns:
            was |= _score(before, column, old)
            now |= _score(after, column, new)
    return "".join([render(language, key, part) for key, part in now.items() if was[key] != part])


def _outlook(snapshot: Snapshot, player: PlayerState) -> tuple[object, ...]:
    due, verdict = snapshot.due.get(player.id), snapshot.verdicts.get(player.id)
    return player.step, player.id in snapshot.active, due, verdict


def _buttons(snapshot: Snapshot, column: int, player: PlayerState) -> dict[str, Part]:
    """All that a lock changes."""
    rules = snapshot.game.rules
    buttons = _part(
        "buttons", rolls_left=player.rolls_left, rolled=bool(player.dice), throws=rules.throws,
        active=player.id in snapshot.active, full=rules.is_full(player.card),
    )  # fmt: skip
    held, feat = "".join(map(str, player.held)), _feat(rules, player)
    part = _part("turn", step=player.step, held=held, feat=feat, buttons=buttons)
    return {f"s{column}-turn": part}


def _feat(rules: RuleSet, player: PlayerState) -> str:
    """The box that these dice are worth a cheer for."""
    if five_alike(player.dice):
        return "yahtzee"
    pays = None if "large_straight" in player.card else rules.boxes.get("large_straight")
    return "large_straight" if pays and player.dice and pays(player.dice) else ""


def _turn(snapshot: Snapshot, column: int, player: PlayerState) -> dict[str, Part]:
    """What a roll changes: the dice, the buttons, and what each box would pay."""
    game, rules = snapshot.game, snapshot.game.rules
    active, full = player.id in snapshot.active, rules.is_full(player.card)
    options = rules.options(player.card, player.dice) if active else {}
    extra = rules.extra_for(player.card, player.dice)
    seat, due = snapshot.room.seats[player.id], snapshot.due.get(player.id)
    timed = due and not (seat.is_automatic or full)

    parts = _buttons(snapshot, column, player)
    points: object
    for box in rules.boxes:
        if box not in options:
            kind, points = ("filled", player.card[box]) if box in player.card else ("open", "")
        elif box in player.card:
            kind, points = "pays", f"+{extra}"
        else:
            kind, points = "pays" if options[box] else "zero", options[box]
        parts[f"s{column}-{box}"] = _box(kind, points)
    for position, face in enumerate(player.dice or [0] * 5):
        parts[f"s{column}-d{position}"] = _die(face)
    waits = game.pace.in_lockstep and not (active or full or snapshot.room.paused)
    tip = "others" if waits else _tip(player, active, full, extra)
    parts[f"s{column}-tip"] = _part("tip", tip, extra=extra)
    if snapshot.room.policy.follows_class:
        parts[f"s{column}-verdict"] = _verdict(snapshot, player)
    parts[f"s{column}-timer"] = _part("timer", due=due if timed else None)
    parts[f"s{column}-chip"] = _part("chip", total=game.total(player), active=active)
    return parts


def _verdict(snapshot: Snapshot, player: PlayerState) -> Part:
    verdict = snapshot.verdicts.get(player.id)
    if not (verdict and tables.is_ready(snapshot.game.rules.id)):
        return _part("verdict", position=None, was_best=False)
    position = Position.from_query(verdict.position)
    return _part("verdict", position=position, was_best=verdict.was_best)


def _tip(player: PlayerState, active: bool, full: bool, extra: int) -> str:
    if full or not active:
        return "full" if full else "wait"
    if extra:
        return "extra"
    return "roll" if not player.dice else "lock" if player.rolls_left else "pick"


def _score(snapshot: Snapshot, column: int, player: PlayerState) -> dict[str, Part]:
    """What only scoring changes: the bonus, the progress, and the player's column in the table."""
    rules, card = snapshot.game.rules, player.card
    cells = {box: card.get(box, "") for box in rules.boxes} | {
        "upper": rules.upper_bonus_for(card) or "",
        "extra": player.extra_bonus or "",
        "total": snapshot.game.total(player),
    }
    last = {"box": player.last_box, "points": card.get(player.last_box)}
    return {
        f"s{column}-bonus": _part(
            "bonus", upper=upper_sum(card), points=rules.upper_bonus, target=rules.upper_target
        ),
        f"s{column}-filled": _part("filled", count=len(card), of=len(rules.boxes)),
        f"s{column}-last": _part("last", "", rules=rules.id, extra=player.extra_bonus, **last),
        **{f"t{column}-{row}": _part("cell", points=points) for row, points in cells.items()},
    }


def followed(snapshot: Snapshot, you: list[int]) -> int:
    """Whose card to show: that of this device's next player, or with no seat whoever is playing."""
    game = snapshot.game
    movable = [player for player in you if player in game.to_choose]
    in_line = [player.id for player in game.awaited if player.id in you]
    at_table = [player.id for player in snapshot.players]
    own = [player for player in you if player in at_table]
    return next(iter(movable + in_line + own + _throwers(snapshot) + at_table), 0)


def _throwers(snapshot: Snapshot) -> list[int]:
    # Someone catching up moves alongside the table, and is not who the others are waiting for.
    game = snapshot.game
    return [player.id for player in game.awaited or game.players if player.id in game.active]


def watched(snapshot: Snapshot, you: list[int]) -> int:
    """Whose dice to show instead of this device's, if it has only to wait. The same dice stay."""
    if snapshot.game.pace.in_lockstep or not snapshot.game.to_choose.isdisjoint(you):
        return 0
    return next(iter(_throwers(snapshot)), 0)


def status(snapshot: Snapshot, you: list[int], language: str) -> Part:
    """The heading, which differs from one device to the next."""
    shown, watch, active = followed(snapshot, you), watched(snapshot, you), snapshot.active
    yours, in_turns = shown in you and shown in active, snapshot.game.pace.one_at_a_time
    if yours:
        mood, about = ("yours" if len(you) == 1 else "turn_of"), shown
    elif watch in active and in_turns:
        mood, about = ("next" if [_next_up(snapshot, watch)] == you else "playing"), watch
    elif snapshot.room.policy.follows_class and not snapshot.room.paused:
        mood, about = "class", shown
    elif len(active) == 1:
        mood, about = "playing", min(active)
    else:
        mood, about = ("waiting" if active else "paused"), shown
    name = snapshot.room.names(language)[about]
    return _part(
        "status", mood, name=name, waiting=len(active), shown=shown, yours=yours, watch=watch,
        leader=_leader(snapshot),
    )  # fmt: skip


def _next_up(snapshot: Snapshot, thrower: int) -> int:
    game = snapshot.game
    line = [*game.awaited, *snapshot.players]
    return next((p.id for p in line if p.id != thrower and game.has_turns_left(p)), 0)


@lru_cache(maxsize=16)
def _leader(snapshot: Snapshot) -> int:
    """Only between rounds: within one, the lead would pass to whoever has had a turn more."""
    game = snapshot.game
    if snapshot.room.hides_sums or any(p.turns > game.round for p in game.players):
        return 0
    totals = {player.id: game.total(player) for player in snapshot.players}
    best = max(totals.values(), default=0)
    leaders = [player for player, total in totals.items() if total == best]
    return leaders[0] if len(leaders) == 1 else 0


def since(snapshot: Snapshot, you: list[int], language: str) -> Part:
    """What the others have scored since the last turn of this device's next player."""
    room, game, shown = snapshot.room, snapshot.game, followed(snapshot, you)
    if shown not in you:
        return NO_NEWS
    turns, place = game.player(shown).turns, [p.id for p in game.players].index(shown)
    later, earlier = game.players[place + 1 :], game.players[:place]
    # Taking turns, those further up the table had that same turn first.
    scorers = [p for p in later if p.turns >= turns]
    scorers += [p for p in earlier if p.turns >= turns + game.pace.one_at_a_time]
    names = room.names(language)
    scores = tuple(
        (room.seats[p.id].look, names[p.id], p.last_box, p.card[p.last_box], p.extra_bonus)
        for p in scorers
        if p.last_box in p.card and not p.out
    )
    return _part("since", rules=game.rules.id, scores=scores)
