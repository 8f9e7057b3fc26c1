"""This server beside the peer and the floor."""

from typing import Any

from benchmarks.load import driving
from benchmarks.load.driving import Run
from benchmarks.load.scenarios.bench import SECONDS_BETWEEN_MOVES, Bench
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
    ours, kib = await _steady(bench, Yahtzee())
    peer, _ = await _steady(bench, Peer())
    floor, _ = await _steady(bench, Floor())
    report = bench.report
    load = f"{bench.rooms} rooms each moving every {SECONDS_BETWEEN_MOVES} s"
    report.ratio(f"CPU per move, {load}", ours.cpu_ms, peer.cpu_ms, 1, "boardgame.io's")
    report.ratio("CPU per move at that load", ours.cpu_ms, floor.cpu_ms, 2, "bare Daphne's")
    report.ratio("p99 at that load", ours.latency_ms(99), peer.latency_ms(99), 3, "boardgame.io's")
    goal = f"at most {MOST_KIB_PER_SOCKET} KiB"
    report.target("memory per socket", goal, f"{kib:.0f} KiB", kib <= MOST_KIB_PER_SOCKET)
    for workers in (1, 2):
        await on_services(bench, workers, ours)


async def _steady(bench: Bench, server: Server[Any]) -> tuple[Run, float]:
    async with server:
        # One room first, so that loading the server's own code is not charged to the sockets.
        first = await server.new_table(bench.rooms)
        await server.connect([first])
        await driving.warm_up([first])
        before = server.process.memory_bytes()
        run = await bench.load(server, bench.rooms)
        kib = (server.process.memory_bytes() - before) / 1024 / (bench.rooms * PLAYERS)
    bench.figures(server.name, run)
    bench.report.figure("memory per socket, KiB", server.name, kib)
    return run, kib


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
