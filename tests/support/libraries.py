"""What a `yahtzee` process loads besides the product: most of the time that it takes to start."""

import gc
import sys
from importlib import import_module

NAMES = """
    autobahn.twisted.websocket babel.dates babel.lists babel.messages.pofile babel.numbers
    cachetools channels.generic.websocket chardet confusable_homoglyphs.confusables
    daphne.http_protocol daphne.ws_protocol django.core.handlers.asgi django.core.management
    django.db.migrations.executor django.db.models django.forms django.shortcuts environ filelock
    jinja2.ext limits numpy psutil psycopg pytest python_calamine redis.asyncio regex segno
    servestatic twisted.internet.asyncioreactor twisted.internet.endpoints xlrd
"""

for _name in NAMES.split():
    import_module(_name)
assert "twisted.internet.reactor" not in sys.modules, "each fork needs an event loop of its own"
assert "yahtzee_site" not in sys.modules, "and settings of its own"
gc.freeze()
