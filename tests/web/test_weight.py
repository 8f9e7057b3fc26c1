import asyncio

import httpx

from benchmarks.load.scenarios.weight import MOST_FIRST_VISIT, files_of, transferred
from tests.support.device import table


def test_a_first_visit_is_light(server):
    code, [device, _] = table(server.url, 2)

    async def weigh():
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
            pages = [await http.get("/")]
            http.cookies = device.http.cookies
            pages.append(await http.get(f"/r/{code}/"))
            return sum(map(transferred, pages + await files_of(http, pages)))

    assert 30_000 < asyncio.run(weigh()) < MOST_FIRST_VISIT
