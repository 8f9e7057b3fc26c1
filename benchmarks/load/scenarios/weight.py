"""What a phone downloads."""

import re
from urllib.parse import urljoin

import httpx

from benchmarks.load import driving
from benchmarks.load.scenarios.bench import Bench
from benchmarks.load.servers.yahtzee import Yahtzee

MOST_FIRST_VISIT = 100_000
MOST_ROLL = 1500
A_MONTH = 30 * 24 * 3600
# What a page, a style sheet, a script or the manifest loads in its turn.
LOADS = re.compile(
    r"""(?:<link [^>]*href=|<(?:script|img) [^>]*src=|url\(|\bimport[ (][^"]*|"src": )"([^"]+)\""""
)


async def weight(bench: Bench) -> None:
    """A phone's first visit, and the size of a roll."""
    async with Yahtzee() as server:
        [table] = await server.seat(1)
        pages = [await server.http.get(page) for page in ("/", table.page)]
        files = await files_of(server.http, pages)
        outcomes = await driving.play_out_gently(table)
    size = sum(map(transferred, pages + files))
    kept = sum(map(_is_kept, files))
    bench.report.target(
        "a first visit: the home page, a game, and all that they load",
        f"under {MOST_FIRST_VISIT // 1000} KB, then cached",
        f"{size / 1000:.0f} KB; {kept} of {len(files)} files cached",
        size < MOST_FIRST_VISIT and kept == len(files),
    )
    rolls = [outcome.size for outcome in outcomes if outcome.action == "roll"]
    bench.report.target(
        "a roll, to one phone",
        f"under {MOST_ROLL:,} bytes",
        f"{sum(rolls) / len(rolls):,.0f} bytes on average, {max(rolls):,} at most",
        max(rolls) < MOST_ROLL,
    )


async def files_of(http: httpx.AsyncClient, pages: list[httpx.Response]) -> list[httpx.Response]:
    files: dict[str, httpx.Response] = {}
    unread = list(pages)
    while unread:
        response = unread.pop().raise_for_status()
        for link in LOADS.findall(response.text):
            url = httpx.URL(urljoin(str(response.url), link))
            if url.netloc != http.base_url.netloc:
                raise RuntimeError(f"{response.url.path} loads {link} from another site")
            if url.path not in files:
                files[url.path] = await http.get(url)
                unread.append(files[url.path])
    return list(files.values())


def transferred(response: httpx.Response) -> int:
    headers = sum(len(name) + len(b": \r\n") + len(value) for name, value in response.headers.raw)
    return headers + response.num_bytes_downloaded


def _is_kept(response: httpx.Response) -> bool:
    age = re.search(r"max-age=(\d+)", response.headers.get("Cache-Control", ""))
    return age is not None and int(age[1]) >= A_MONTH
