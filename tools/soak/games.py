"""What is played meanwhile: rooms, nights with tables, class games and lessons, and challenges."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import cycle

from games.engine.paces import PACES
from games.engine.rules import BASES
from tools.soak import Failure, standings
from tools.soak.ledger import Ledger
from tools.soak.phones import Json, Page, Phone
from tools.soak.players import Player
from tools.soak.site import Site

Kind = Callable[[random.Random], Awaitable[None]]

PUPILS, ATTEMPTS, ROUNDS = 6, 2, 2
# "Change a rule" has votes, and a game with house rules.
LESSON, IN_A_LESSON = 9, 3
TOLD_SECONDS = 30
ROOMS: dict[str, Json] = {
    "rooms with a bot": {"dice": "own", "pace": "together"},
    "rooms with a timer": {"turn_seconds": 5},
    "rooms with real dice": {"dice": "real"},
    "rooms on the same dice": {"dice": "same"},
    "plain rooms": {},
    "rooms with house rules": {"rules": "official,card=lower,throws=4,full_house=30"},
}


class Evening:
    """Each kind of game is played again and again, until the evening `is_ending`."""

    def __init__(self, site: Site, counts: Counter[str]) -> None:
        self.site, self.counts = site, counts
        self.pages: list[Page] = []
        self.players: list[Player] = []
        self.is_ending = False
        self.after_closing: list[Callable[[], Awaitable[None]]] = []
        """Checks that have to wait until the challenges have closed."""
        self._paces = cycle(PACES)

    async def play(self, rooms: int, chance: random.Random) -> None:
        [host] = self._phones(1, chance)
        self._lobby = Page(host, await host.submit("/rooms/", name=host.name))
        kinds: list[Kind] = [
            partial(self._room, [*ROOMS][number % len(ROOMS)]) for number in range(rooms)
        ]
        kinds += [partial(self._night, "own"), partial(self._night, "same"), self._challenge]
        kinds.append(self._lesson)
        async with asyncio.TaskGroup() as together:
            together.create_task(self._wait_in_the_lobby())
            together.create_task(self._tell_friends(random.Random(chance.random())))
            for kind in kinds:
                together.create_task(self._again(kind, random.Random(chance.random())))

    def end(self) -> None:
        self.is_ending = True
        for player in self.players:
            player.hurries = True

    async def change_the_lobby(self) -> None:
        """Nothing else happens there. At a table, the next move would hide a missed update."""
        change = {"action": "set_options", "pace": next(self._paces)}
        await self._lobby.phone.attempt("POST", f"{self._lobby.path}moves/", json=change)

    async def _wait_in_the_lobby(self) -> None:
        async with self._open(self._lobby, Page(self._lobby.phone, self._lobby.path, None, True)):
            while not self.is_ending:
                await asyncio.sleep(0.2)

    async def _again(self, kind: Kind, chance: random.Random) -> None:
        while not self.is_ending:
            await kind(chance)

    async def _room(self, kind: str, chance: random.Random) -> None:
        host, *guests = phones = self._phones(chance.randint(2, 3), chance)
        options = {"rules": chance.choice([*BASES]), "pace": chance.choice([*PACES])}
        path = await host.submit("/rooms/", name=host.name)
        for guest in guests:
            await guest.submit(f"{path}join/", name=guest.name)
        move = partial(host.ask, "POST", f"{path}moves/")
        await move(json={"action": "set_options", **options, **ROOMS[kind]})
        if "bot" in kind:
            await move(json={"action": "add_bot", "level": "easy"})
        await move(json={"action": "start"})

        async def end_with_the_evening() -> None:
            # Not with real dice, where an entry that is taken back would reopen the game.
            while not self.is_ending or "real" in kind:
                await asyncio.sleep(0.2)
            await move(json={"action": "end_early"})

        ending = asyncio.create_task(end_with_the_evening())
        ledger = await self._table(path, phones, timed="timer" in kind)
        ending.cancel()
        await self._checked(host, ledger)
        self.counts[kind] += 1

    async def _night(self, dice: str, chance: random.Random) -> None:
        teacher, *pupils = self._phones(1 + PUPILS, chance)
        club = await teacher.submit("/clubs/", name="Soak")
        path = (await teacher.submit(f"{club}nights/", pace="together")).removesuffix("host/")
        await teacher.submit(f"{path}change/", action="settings", throw_seconds="600")
        for pupil in pupils:
            await pupil.submit(f"{path}join/", name=pupil.name)
        games: list[standings.Totals] = []
        screens = [Page(teacher, f"{path}host/"), Page(teacher, f"{path}screen/", None, True)]
        async with self._open(*screens, Page(pupils[0], path), Page(pupils[1], path, None, True)):
            for number in range(1, ROUNDS + 1):
                while (await teacher.read(f"{path}state.json"))["round"] < number:
                    await asyncio.gather(*(pupil.read(f"{path}state.json") for pupil in pupils))
                    await teacher.submit(f"{path}rounds/", dice=dice, pauses="0")
                records = await self._round(path, pupils)
                groups = [records] if dice == "same" else [[record] for record in records]
                games += map(standings.totals, groups)
                self.counts["class games" if dice == "same" else "rounds at tables"] += 1
                if self.is_ending:
                    break
        standings.check_night(path, games, (await teacher.read(f"{path}state.json"))["standings"])
        self.counts["nights' standings"] += 1

    async def _lesson(self, chance: random.Random) -> None:
        """Its game has a timer and a bell, which a step of the clock may ring."""
        teacher, *pupils = self._phones(1 + IN_A_LESSON, chance)
        club = await teacher.submit("/clubs/", name="Soak")
        path = (await teacher.submit(f"{club}nights/", lesson=str(LESSON))).removesuffix("host/")
        for pupil in pupils:
            await pupil.submit(f"{path}join/", name=pupil.name)
        rounds = 0
        async with self._open(Page(teacher, f"{path}host/"), *(Page(p, path) for p in pupils)):
            while not (night := await teacher.read(f"{path}state.json"))["finished"]:
                if night["round"] > rounds:
                    rounds = night["round"]
                    await self._round(path, pupils, timed=True)
                await self._vote(path, chance.choice(pupils))
                await teacher.submit(f"{path}next/", step=str(night["step"]))
                await asyncio.sleep(0 if self.is_ending else 0.5)
        self.counts["lessons"] += 1

    async def _vote(self, night: str, pupil: Phone) -> None:
        html = (await pupil.ask("GET", night)).text
        if ballot := re.search(r'vote/".*?name="entry" value="(\d+)"', html, re.DOTALL):
            await pupil.submit(f"{night}vote/", entry=ballot[1], option="0")

    async def _tell_friends(self, chance: random.Random) -> None:
        """A fault may hold a push up for long, so only the one after the last fault must come."""
        while not self.is_ending:
            endpoint = await self._wait_for_a_friend(chance)
            await self._is_told(endpoint, until=lambda: self.is_ending)
        if not await self._is_told(await self._wait_for_a_friend(chance)):
            raise Failure(f"a friend was not told of their turn in {TOLD_SECONDS} s")
        self.counts["pushes"] = self.site.push.received.total()

    async def _wait_for_a_friend(self, chance: random.Random) -> str:
        """Starts a game over days with somebody who is away. Gives where they are to be told."""
        (host, friend), subscription = self._phones(2, chance), self.site.push.subscription()
        await friend.ask("POST", "/me/push/", json=subscription)
        path = await host.submit("/rooms/", name=host.name, over_days="true", pace="together")
        await friend.submit(f"{path}join/", name=friend.name)
        await host.ask("POST", f"{path}moves/", json={"action": "start"})
        return str(subscription["endpoint"])

    async def _is_told(self, endpoint: str, until: Callable[[], bool] = lambda: False) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(TOLD_SECONDS):
                while not (self.site.push.received[endpoint] or until()):
                    await asyncio.sleep(0.2)
        return bool(self.site.push.received[endpoint])

    async def _round(self, night: str, pupils: Sequence[Phone], timed: bool = False) -> list[Json]:
        tables: dict[str, list[Phone]] = {}
        for pupil in pupils:
            if code := (await pupil.read(f"{night}state.json"))["your_table"]:
                tables.setdefault(f"/r/{code}/", []).append(pupil)
        ledgers = await asyncio.gather(*(self._table(*table, timed) for table in tables.items()))
        return [await self._checked(tables[ledger.path][0], ledger) for ledger in ledgers]

    async def _challenge(self, chance: random.Random) -> None:
        phones = self._phones(ATTEMPTS, chance)
        path = await phones[0].submit("/challenges/", rules=chance.choice([*BASES]))
        rooms = [await phone.submit(f"{path}play/", name=phone.name) for phone in phones]
        ledgers = await asyncio.gather(*map(self._table, rooms, ([phone] for phone in phones)))

        async def check() -> None:
            game = standings.totals(await asyncio.gather(*map(self._checked, phones, ledgers)))
            results = (await phones[0].read(f"{path}state.json"))["results"]
            standings.check_challenge(path, game, results)
            self.counts["challenges"] += 1

        self.after_closing.append(check)

    async def _table(self, path: str, phones: Sequence[Phone], timed: bool = False) -> Ledger:
        """Plays it out. The first phone also has the page itself open, and one that polls."""
        ledger = Ledger(path, timed)
        players = [Player(phone, ledger, dozes=timed) for phone in phones]
        pages = [player.page for player in players]
        self.players += players
        for player in players:
            player.hurries = self.is_ending
        async with self._open(*pages, Page(phones[0], path), Page(phones[0], path, None, True)):
            await asyncio.gather(*(player.play() for player in players))
        self.players = [player for player in self.players if player not in players]
        return ledger

    async def _checked(self, phone: Phone, ledger: Ledger) -> Json:
        record: Json = await phone.read(f"{ledger.path}games/1/record.json")
        ledger.check(record)
        self.counts.update(records=1, moves=len(record["moves"]))
        return record

    @asynccontextmanager
    async def _open(self, *pages: Page) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as open_pages:
            tasks = [open_pages.create_task(page.stay_open()) for page in pages]
            self.pages += pages
            yield
            self.pages = [page for page in self.pages if page not in pages]
            for task in tasks:
                task.cancel()

    def _phones(self, count: int, chance: random.Random) -> list[Phone]:
        return [Phone(self.site, f"Player {number}", chance) for number in range(count)]
