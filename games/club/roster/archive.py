"""Unpacking an xlsx or ods within limits, before calamine opens it."""

import io
import re
import zipfile

from games.club.roster.rows import has_a_password, not_a_roster, too_much_data
from games.club.roster.survey import OdsSurvey, Survey, XlsxSurvey

MAX_UNPACKED = 12 * 1024 * 1024
MAX_PARTS = 300

_XLSX_PART = re.compile(r"xl/.*\.(xml|rels)|_rels/\.rels")
_ODS_PART = re.compile(r"mimetype|content\.xml|META-INF/manifest\.xml")
# Formatting whole columns can leave a million of these in an xlsx, each as slow as a filled row.
_EMPTY_ROWS = re.compile(rb"(?:<row\b[^<>]*+(?:(?<=/)>|>(?:<c\b[^<>]*+(?<=/)>)*+</row>)\s*+)++")


def checked_copy(data: bytes) -> tuple[io.BytesIO, Survey]:
    """A new archive of just the parts that were surveyed, so calamine can see nothing else."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        is_xlsx = "xl/workbook.xml" in source.namelist()
        parts = _parts(source, _XLSX_PART if is_xlsx else _ODS_PART)
        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            raise has_a_password()
        survey = XlsxSurvey() if is_xlsx else OdsSurvey()
        for name, content in parts.items():
            content = _EMPTY_ROWS.sub(b"", content)
            if name != "mimetype":
                survey.read(name, content)
            target.writestr(name, content)
    copy.seek(0)
    return copy, survey


def _parts(source: zipfile.ZipFile, wanted: re.Pattern[str]) -> dict[str, bytes]:
    entries = source.infolist()
    if len(entries) > MAX_PARTS or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        raise too_much_data()
    parts = {}
    for entry in entries:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise not_a_roster()
        if wanted.fullmatch(entry.filename):
            with source.open(entry) as part:
                # With no size given, zipfile would unpack all there is before noticing a lie.
                parts[entry.filename] = part.read(entry.file_size)
    return parts
