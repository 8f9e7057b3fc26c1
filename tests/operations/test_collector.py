"""A server makes no full collection until its memory has grown, and then does."""

import sys

from tests.operations.helpers import run, succeeds
from tests.support.server import ROOT

PROGRAM = """
import gc
from yahtzee_site.serving.collector import Collector

class Cycle:
    freed = 0
    def __init__(self): self.own = self
    def __del__(self): Cycle.freed += 1

collector = Collector()
for count in (10, 100_000):
    old = [Cycle() for _ in range(count)]
    gc.collect(1)
    del old
    collector.collect_if_due()
    print(Cycle.freed >= count)
"""


def test_old_garbage_goes_once_there_is_much_of_it():
    assert succeeds(run(sys.executable, "-c", PROGRAM, cwd=ROOT)).split() == ["False", "True"]
