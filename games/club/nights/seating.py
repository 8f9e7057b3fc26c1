"""Who sits with whom: first nobody meets anybody again, and then like sits with like."""

from collections.abc import Mapping, Sequence

from games.club.nights.parties import Parties, in_order, meetings_by_rank
from games.club.nights.reseating import bring_closer, reseat_repeats
from games.club.nights.swaps import swap_while_it_helps
from games.club.nights.table_sizes import fill_by_standing

MAX_PARTY = 3


def seat(
    parties: Sequence[Sequence[int]], met: Mapping[frozenset[int], int], size: int = 4
) -> list[list[int]]:
    """Tables of member ids, the leader's first.

    A party is one to three members who share a device. Parties come best first, and `met` counts
    the earlier meetings of pairs of members.

    >>> seat([[1], [2], [3, 4], [5], [6], [7]], {})
    [[1, 2, 3, 4], [5, 6, 7]]
    """
    if not all(1 <= len(party) <= MAX_PARTY for party in parties):
        raise ValueError(f"a party has 1 to {MAX_PARTY} members")
    sizes = [len(party) for party in parties]
    tables = in_order(fill_by_standing(sizes, size), sizes)
    homes = {rank: home for home, table in enumerate(tables) for rank in table}
    ranked = Parties(sizes, homes, meetings_by_rank(parties, met))
    if any(map(ranked.has_repeat, tables)):
        tables = swap_while_it_helps(ranked, tables)
        if any(map(ranked.has_repeat, tables)):
            # The search may stop short of the closest cure, so swaps tidy up after it.
            tables = swap_while_it_helps(ranked, reseat_repeats(ranked, tables))
        tables = bring_closer(ranked, tables)
    tables = in_order(tables, sizes)
    return [[member for rank in table for member in parties[rank]] for table in tables]
