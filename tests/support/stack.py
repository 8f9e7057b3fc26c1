"""Runs the tests on one large piece of Python's stack.

CPython takes its stack from the system 16 kB at a time, and gives a piece back as soon as it is
empty. Under pytest's own frames a test often works at the edge of a piece: one of them asked the
system half a million times.
"""

import sys

import pytest


def _in_a_large_frame(run, session):
    return run(session=session)


# A piece is doubled until the frame fits, so this one leaves half a megabyte for those above it.
_in_a_large_frame.__code__ = _in_a_large_frame.__code__.replace(co_stacksize=2**16)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    plugins = session.config.pluginmanager
    others = plugins.subset_hook_caller("pytest_runtestloop", [sys.modules[__name__]])
    return _in_a_large_frame(others, session)
