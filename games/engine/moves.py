"""The one reducer: a game and a move give the next game, or `IllegalMove`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from games.engine import pad
from games.engine.game import GameState
from games.engine.player import PlayerState, new_player


class IllegalMove(Exception):
    """The rules say no. The message is shown to the player, translated."""


@dataclass(frozen=True, slots=True)
class Move:
    action: str
    player: int = 0
    """Nobody's, for `end_early`."""
    held: tuple[int, ...] = ()
    box: str = ""
    # The outcome, which `apply` fills in. With real dice it is what the player says.
    dice: tuple[int, ...] = ()
    points: int = 0


def apply(game: GameState, move: Move) -> tuple[GameState, Move]:
    """The game after the move, and the move with its outcome.

    A turn is made of the actions that the kind of dice has. The table changes by `enter`, `leave`
    and `end_early`.
    """
    if move.action in TURN_MOVES and move.action not in game.dice.actions:
        raise IllegalMove("That cannot be done with these dice.")
    if move.action in ("erase", "erase_extra"):
        return _take_back(game, move)
    # On a pad, leaving may have been a slip too, and have ended the game.
    is_back = move.action == "enter" and not game.dice.faces and game.turn_limit is None
    if game.finished and not is_back:
        raise IllegalMove("The game is over.")
    if move.action == "end_early":
        return _end_early(game), Move("end_early")
    if move.action in ("enter", "leave"):
        return _enter_or_leave(game, move), Move(move.action, move.player)
    if move.player not in game.active:
        raise IllegalMove("It is not your turn.")
    player, made = TURN_MOVES[move.action](game, game.player(move.player), move)
    return _with_player(game, player), made


def _roll(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    check_roll(game, player, move.held)
    assert game.dice.faces
    thrown = [at for at in range(5) if at not in move.held]
    faces = iter(game.dice.faces(game.seed, player, player.throws_made(game.rules), thrown))
    dice = tuple(next(faces) if at in thrown else player.dice[at] for at in range(5))
    after = replace(
        player, dice=dice, held=move.held, rolls_left=player.rolls_left - 1,
        step=player.step + 1, noted=None,
    )  # fmt: skip
    return after, Move("roll", player.id, held=move.held, dice=dice)


def _hold(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    _check_rolled(player)
    _check_locks(player, move.held)
    return replace(player, held=move.held), Move("hold", player.id, held=move.held)


def _score(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    points = check_score(game, player, move.box)
    extra = game.rules.extra_for(player.card, player.dice)
    scored = replace(
        player,
        card={move.box: points, **player.card},  # a row picked again keeps what it held
        extra_bonus=player.extra_bonus + extra,
        extras=(*player.extras, move.box) if extra else player.extras,
        last_box=move.box,
    )
    return _next_turn(game, scored), Move("score", player.id, box=move.box, points=points)


def _end_turn(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    if not game.rules.is_full(player.card):
        raise IllegalMove("A turn ends when you pick a box.")
    return _next_turn(game, player), Move("end_turn", player.id)


def _write(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    _check_open(game, player, move.box)
    if move.points not in pad.values(game.rules, move.box):
        raise IllegalMove("That score is not possible in this box.")
    written = replace(player, card={**player.card, move.box: move.points}, last_box=move.box)
    return _next_turn(game, written), Move("write", player.id, box=move.box, points=move.points)


def _show(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    return replace(player, dice=move.dice, rolls_left=0), Move("show", player.id, dice=move.dice)


def _erase(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    if move.box not in player.card:
        raise IllegalMove("There is nothing to take back there.")
    made = Move("erase", player.id, box=move.box, points=player.card[move.box])
    return pad.erased(game.rules, player, move.box), made


def _erase_extra(game: GameState, player: PlayerState, move: Move) -> tuple[PlayerState, Move]:
    if "yahtzee" not in player.extras:
        raise IllegalMove("There is nothing to take back there.")
    return pad.without_bare_extra(game.rules, player), Move("erase_extra", player.id)


TURN_MOVES: dict[str, Callable[[GameState, PlayerState, Move], tuple[PlayerState, Move]]] = {
    "roll": _roll,
    "hold": _hold,
    "score": _score,
    "end_turn": _end_turn,
    "write": _write,
    "show": _show,
    "erase": _erase,
    "erase_extra": _erase_extra,
}


def check_roll(game: GameState, player: PlayerState, held: tuple[int, ...]) -> None:
    if game.rules.is_full(player.card):
        raise IllegalMove("Your card is full. End your turn.")
    _check_locks(player, held)
    if len(held) == 5:
        raise IllegalMove("All five dice are locked. Unlock one, or pick a box.")


def check_score(game: GameState, player: PlayerState, box: str) -> int:
    """Gives the box's points."""
    _check_rolled(player)
    options = game.rules.options(player.card, player.dice)
    if box not in options:
        _check_open(game, player, box)
        raise IllegalMove("The rules do not allow that box now.")
    return options[box]


def _check_open(game: GameState, player: PlayerState, box: str) -> None:
    if box in player.card:
        raise IllegalMove("That box is already filled.")
    if box not in game.rules.boxes:
        raise IllegalMove("The rules do not allow that box now.")


def _check_rolled(player: PlayerState) -> None:
    if not player.dice:
        raise IllegalMove("Roll the dice first.")


def _check_locks(player: PlayerState, held: tuple[int, ...]) -> None:
    if held:
        _check_rolled(player)
    if not player.rolls_left:
        raise IllegalMove("No rolls are left. Pick a box.")


def _next_turn(game: GameState, player: PlayerState) -> PlayerState:
    fresh = replace(player, dice=(), held=(), rolls_left=game.rules.throws, noted=None)
    return replace(fresh, step=player.step + 1, turns=player.turns + 1)


def _take_back(game: GameState, move: Move) -> tuple[GameState, Move]:
    """Also from a full card, and in a finished game, which then goes on."""
    player = next((p for p in game.players if p.id == move.player and not p.out), None)
    if player is None:
        raise IllegalMove("That player is not in the game.")
    player, made = TURN_MOVES[move.action](game, player, move)
    return _with_player(replace(game, turn_limit=None), player), made


def _enter_or_leave(game: GameState, move: Move) -> GameState:
    """A newcomer takes the last place at the table; someone returning takes their own."""
    if all(player.id != move.player for player in game.players):
        newcomer = new_player(game.rules, move.player, out=True)
        game = replace(game, players=(*game.players, newcomer))
    player, leaving = game.player(move.player), move.action == "leave"
    if player.out and leaving:
        raise IllegalMove("That player is not in the game.")
    if not player.out and not leaving:
        raise IllegalMove("That player is already in the game.")
    if not leaving and game.turn_limit is not None and player.turns > game.turn_limit:
        raise IllegalMove("The game is already ending.")  # and they would end a turn ahead
    return _with_player(game, replace(player, out=leaving))


def _end_early(game: GameState) -> GameState:
    if game.turn_limit is not None:
        raise IllegalMove("The game is already ending.")
    if not game.pace.in_rounds:  # the server cannot play anybody's last turn
        return replace(game, turn_limit=0)
    begun = (player.turns + bool(player.dice) for player in game.players if not player.out)
    return replace(game, turn_limit=max(begun))


def _with_player(game: GameState, player: PlayerState) -> GameState:
    game = replace(game, players=tuple(player if p.id == player.id else p for p in game.players))
    if game.pace.in_rounds and not game.awaited and any(p.turns > game.round for p in game.players):
        return replace(game, round=game.round + 1)
    return game
