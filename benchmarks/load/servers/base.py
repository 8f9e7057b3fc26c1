"""What the benchmark needs of a server."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Generic, Self, TypeVar

import httpx

from benchmarks.load.driving import each
from benchmarks.load.process import Process, data_folder
from benchmarks.load.table import PATIENCE_SECONDS, Table

T = TypeVar("T", bound=Table)


class Server(ABC, Generic[T]):
    """Runs inside `async with`, on an empty data folder of its own."""

    name: str

    @abstractmethod
    def command(self, folder: Path) -> Process: ...

    @abstractmethod
    async def new_table(self, number: int) -> T:
        """A started game for four, not yet connected. The number seeds its taps."""

    async def seat(self, rooms: int) -> list[T]:
        """Each connects at once: a host who stayed away for a minute would be replaced."""

        async def open_table(number: int) -> T:
            table = await self.new_table(number)
            await self.connect([table])
            return table

        return await each(open_table, range(rooms))

    async def connect(self, tables: list[T]) -> None:
        self._connected += tables
        await each(lambda table: table.connect(), tables)

    async def __aenter__(self) -> Self:
        self._connected: list[T] = []
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._close_tables)
            self.folder = stack.enter_context(data_folder())
            self.process = stack.enter_context(self.command(self.folder))
            self.url = f"http://{self.process.address}"
            self.http = await stack.enter_async_context(
                httpx.AsyncClient(base_url=self.url, trust_env=False, timeout=PATIENCE_SECONDS)
            )
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._stack.aclose()

    async def _close_tables(self) -> None:
        await asyncio.gather(*(table.close() for table in self._connected))
