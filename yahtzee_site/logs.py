"""Keeps out of the log what a library's message may quote: a failing address, or a row."""

import logging
import re

_CODE_IN_PATH = re.compile(r"(/[rncxgRNC]/\w{3})[^/\s]+")
_KEY_IN_QUERY = re.compile(r"(\bkey=)[^&\s'\"]+")
_SEED_OR_DIGEST = re.compile(r"()\b[0-9a-f]{32,}\b")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in (_CODE_IN_PATH, _KEY_IN_QUERY, _SEED_OR_DIGEST):
            text = secret.sub(r"\1***", text)
        return text
