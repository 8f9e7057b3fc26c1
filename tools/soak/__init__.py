"""`python -m tools.soak`: whole games through a thousand faults. docs/faults.md says what holds.

`games` are played by `phones` on a `site`, which `faults` break. `ledger` and `standings` check
what was kept, and `run` that everything goes on.
"""


class Failure(Exception):
    """A promise was broken."""
