"""This server beside the peer and the floor."""

from typing import Any

from benchmarks.load import driving
from benchmarks.load.driving import Run
from benchmarks.load.scenarios.bench import SECONDS_BETWEEN_MOVES, Bench, Seated
from benchmarks.load.scenarios.services import on_services
from benchmarks.load.servers.base import Server
from benchmarks.load.servers.floor import Floor
from benchmarks.load.servers.peer import Peer
from benchmarks.load.servers.yahtzee import Yahtzee
from benchmarks.load.table import PLAYERS

BUSY_ROOMS = 24
MOST_KIB_PER_SOCKET = 64


async def steady(bench: Bench) -> None:
    """CPU, delay, memory and bytes, with 250 rooms that each move every 2 s, on either database."""
    report = bench.report
    async with Yahtzee() as server:
        ours, empty = await _seat(bench, server)
        run, peer = await _beside(bench, ours, Peer())
        kib = _figures(bench, server, run, empty)
        load = f"{bench.rooms} rooms each moving every {SECONDS_BETWEEN_MOVES} s"
        report.ratio(f"CPU per move, {load}", run.cpu_ms, peer.cpu_ms, 1, "boardgame.io's")
        slow = run.latency_ms(99), peer.latency_ms(99)
        report.ratio("p99 at that load", *slow, 3, "boardgame.io's")
        run, floor = await _beside(bench, ours, Floor())
        report.ratio("CPU per move at that load", run.cpu_ms, floor.cpu_ms, 2, "bare Daphne's")
        goal = f"at most {MOST_KIB_PER_SOCKET} KiB"
        report.target("memory per socket", goal, f"{kib:.0f} KiB", kib <= MOST_KIB_PER_SOCKET)
        for workers in (1, 2):
            await on_services(bench, workers, ours)


async def _seat(bench: Bench, server: Server[Any]) -> tuple[Seated, int]:
    """Also gives the memory in use before. One room comes first, so that loading the server's own
    code is not charged to the sockets."""
    first = await server.new_table(bench.rooms)
    await server.connect([first])
    await driving.warm_up([first])
    empty = server.process.memory_bytes()
    return await bench.seat(server, bench.rooms), empty


async def _beside(bench: Bench, ours: Seated, baseline: Server[Any]) -> tuple[Run, Run]:
    async with baseline:
        theirs, empty = await _seat(bench, baseline)
        our_run, their_run = await bench.side_by_side(ours, theirs)
        _figures(bench, baseline, their_run, empty)
    return our_run, their_run


def _figures(bench: Bench, server: Server[Any], run: Run, empty: int) -> float:
    """Gives the KiB for each socket."""
    kib = (server.process.memory_bytes() - empty) / 1024 / (bench.rooms * PLAYERS)
    bench.figures(server.name, run)
    bench.report.figure("memory per socket, KiB", server.name, kib)
    return kib


async def capacity(bench: Bench) -> None:
    """The most moves a second, held through whole games."""
    for server in (Yahtzee(), Peer(), Floor()):
        async with server:
            tables = await server.seat(bench.scaled(BUSY_ROOMS))
            run = await driving.flat_out(server.process, tables)
        figure = bench.report.figure
        figure("flat out: moves a second", server.name, run.rate)
        figure("flat out: CPU per move, ms", server.name, run.cpu_ms, 2)
        figure("flat out: p99, ms", server.name, run.latency_ms(99))
