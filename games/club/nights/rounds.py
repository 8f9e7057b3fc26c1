"""Starting a round. It runs inside `changing_night`."""

from datetime import datetime

from games.club.models import Night
from games.club.nights import class_game, plans, tables
from games.club.nights.steering import check_not_over
from games.common import Refused
from games.engine.dice import REAL, SAME


def check_between_rounds(night: Night) -> None:
    if tables.running_tables(night).exists() or class_game.running(night):
        raise Refused("illegal", "Some tables are still playing. Wait, or end the round.")


def start_round(
    night: Night, ends_at: datetime | None, dice: str = "", pauses: bool = True
) -> None:
    check_not_over(night)
    check_between_rounds(night)
    entries, dice = plans.present(night), dice or night.dice
    if len(entries) < 2:
        raise Refused("illegal", "A round needs at least two players who are here.")
    tables.close_pads(night)
    seated = (
        plans.parties(night, entries) if dice == SAME.id else plans.tables(night, entries, dice)
    )
    groups = [[entries[entry] for entry in group] for group in seated]
    night.round, night.ends_at, night.state = night.round + 1, ends_at, Night.State.OPEN
    night.time_left, night.plan, night.showing = None, [], Night.Showing.GAMES
    if dice == SAME.id:
        class_game.start(night, groups, pauses)
        return
    for number, group in enumerate(groups, start=1):
        needs_real = any(entry.no_device for entry in group)
        tables.open_table(night, group, REAL.id if needs_real else dice, number)
