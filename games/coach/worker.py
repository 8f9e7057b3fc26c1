"""The child process that solves a table: `python -m games.coach.worker RULES`.

It touches no file. It prints its progress a line at a time, then an empty line, then the encoded
table. If its parent goes away, the next write fails and ends it.
"""

import os
import sys

from games.coach.solver import solve
from games.coach.table_file import encode
from games.engine.rules import RULE_SETS

_NICENESS = 10


def main(rules_id: str) -> None:
    if sys.platform != "win32":  # there the parent sets the priority
        os.nice(_NICENESS)
    rules, output = RULE_SETS[rules_id], sys.stdout.buffer

    def report(done: float) -> None:
        output.write(b"%.2f\n" % done)
        output.flush()

    table = solve(rules, report)
    output.write(b"\n")
    output.write(encode(rules, table))
    output.flush()


if __name__ == "__main__":
    main(sys.argv[1])
