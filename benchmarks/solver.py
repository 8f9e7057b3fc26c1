"""The solver's CPU time beside that of yatzy-solver, its memory, and the time of one advice.

    pip install yatzy-solver==1.0.0
    python -m benchmarks.solver

Each solving has a fresh process and one thread. The exit status is 1 if a target is missed.
"""

import importlib
import importlib.metadata
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from games.coach import advise, bots
from games.coach.background import ONE_THREAD
from games.coach.review import review
from games.coach.solver import solve
from games.engine.game import new_game
from games.engine.moves import Move, apply
from games.engine.paces import TURNS
from games.engine.player import PlayerState
from games.engine.rules import RULE_SETS, RuleSet

RIVAL_VARIANTS = {"official": "american+forced-joker", "yatzy": "yatzy-scandinavian"}
REPEATS = 3
MOST_TIME_SHARE = 1 / 3
MOST_MEGABYTES = 300


@dataclass(frozen=True)
class Run:
    optimum: float
    seconds: float
    megabytes: float


def run_ours(rules_id: str) -> Run:
    started = time.process_time()
    table = solve(RULE_SETS[rules_id])
    return Run(float(table[0, 0, 0]), time.process_time() - started, peak_megabytes())


def run_rival(rules_id: str) -> Run:
    rival = importlib.import_module("yatzy_solver")
    started = time.process_time()
    solver = rival.Solver.build(rival.Variant(RIVAL_VARIANTS[rules_id]))
    seconds = time.process_time() - started
    return Run(solver.state_value("upper 0 | filled -"), seconds, peak_megabytes())


def peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_fresh_process(run: Callable[[str], Run], rules_id: str) -> Run:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(run, (rules_id,))


def summarise(label: str, runs: list[Run]) -> Run:
    seconds = sorted(run.seconds for run in runs)
    summary = Run(runs[0].optimum, statistics.median(seconds), max(run.megabytes for run in runs))
    print(
        f"  {label:14}{summary.optimum:.4f}  {summary.seconds:5.2f} s"
        f" ({seconds[0]:.2f} to {seconds[-1]:.2f})  {summary.megabytes:.0f} MB",
        flush=True,
    )
    return summary


def compare_solving(rules_id: str) -> bool:
    """Whether the targets are met. The two take turns, so a busy spell slows both."""
    our_runs, rival_runs = [], []
    for _ in range(REPEATS):
        our_runs.append(in_fresh_process(run_ours, rules_id))
        if rules_id in RIVAL_VARIANTS:
            rival_runs.append(in_fresh_process(run_rival, rules_id))
    print(rules_id)
    ours = summarise("games.coach", our_runs)
    share = 0.0
    if rival_runs:
        share = ours.seconds / summarise("yatzy-solver", rival_runs).seconds
        print(f"  share of its time: {share:.2f} (target: at most {MOST_TIME_SHARE:.2f})")
    return share <= MOST_TIME_SHARE and ours.megabytes < MOST_MEGABYTES


def expert_game(rules: RuleSet, seed: str) -> tuple[list[PlayerState], list[Move]]:
    """Every position with dice on the table, and every move."""
    game = new_game(rules, TURNS, seed, [1])
    positions, moves = [], []
    while not game.finished:
        game, move = apply(game, bots.next_move("expert", rules, game.players[0]))
        moves.append(move)
        positions.append(game.players[0])
    return [player for player in positions if player.dice], moves


def time_advice(rules: RuleSet) -> None:
    games = [expert_game(rules, f"advice-{number}") for number in range(100)]
    # Advice after the first roll looks furthest ahead, so it is the slowest.
    positions = [player for seen, _ in games for player in seen if player.rolls_left == 2]
    started = time.process_time()
    for player in positions:
        advise(rules.id, player.card, player.dice, player.rolls_left)
    advised = time.process_time()
    for _, moves in games:
        review(rules, moves)
    advice_ms = 1000 * (advised - started) / len(positions)
    review_ms = 1000 * (time.process_time() - advised) / len(games)
    print(f"{rules.id}: {advice_ms:.2f} ms an advice, {review_ms:.1f} ms a player's review")


def main() -> None:
    try:
        version = importlib.metadata.version("yatzy-solver")
    except importlib.metadata.PackageNotFoundError:
        sys.exit("This benchmark needs: pip install yatzy-solver==1.0.0")
    os.environ.update(ONE_THREAD, RAYON_NUM_THREADS="1")
    print(f"Median CPU time of {REPEATS} runs, and peak memory. yatzy-solver is {version}.")
    met = [compare_solving(rules_id) for rules_id in RULE_SETS]
    for rules in RULE_SETS.values():
        time_advice(rules)
    if not all(met):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
