import contextlib
import io
import random
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.club.roster import MAX_BYTES, Pupil, read_file, read_text
from games.club.spreadsheet import write_csv
from games.common.refusals import Refused

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
NAMES = [Pupil("Tõnu"), Pupil("Šarlote"), Pupil("Jüri")]
FULL_NAMES = [Pupil("Tõnu", "Käär"), Pupil("Šarlote", "Sööt")]
TABLE = [["Nr", "Eesnimi", "Perekonnanimi"], [1, "Tõnu", "Käär"], [2, "Šarlote", "Sööt"]]
SHEET = "xl/worksheets/sheet1.xml"


def xlsx(*sheets, cells=None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        for address, value in (cells or {}).items():
            sheet[address] = value
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def refusal(data):
    with pytest.raises(Refused) as caught:
        read_file(data)
    assert caught.value.code == "malformed"
    return str(caught.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1257"])
def test_encodings_separators_and_line_ends(encoding, newline):
    assert read_file(newline.join(["Tõnu", "Šarlote", "Jüri"]).encode(encoding)) == NAMES
    assert read_file("Käär\nSööt".encode(encoding)) == [Pupil("Käär"), Pupil("Sööt")]
    for separator in ",;\t":
        text = newline.join(separator.join(map(str, row)) for row in TABLE)
        assert read_file(text.encode(encoding)) == FULL_NAMES


@pytest.mark.parametrize(
    "text",
    [
        "NIMI\nTõnu\nŠarlote\nJüri",
        "Õpilase nimi:\nTõnu\nŠarlote\nJüri",
        "Tõnu, Šarlote, Jüri",
        "1. Tõnu\n2) Šarlote\n3.Jüri",
        "```text\nTõnu\nŠarlote\nJüri\n```",
        "• Tõnu\n• Šarlote\n• Jüri",
        "1.\tTõnu\n2.\tŠarlote\n3.\tJüri\n4.\t",
        "\n  Tõnu\u00a0\n\n\u200bS\u030carlote\n\ufeffJüri\u200e \n\n",
        "5. klass\n1. Tõnu\n2. Šarlote\n6.b klass\n1. Jüri\nKokku: 3",
        "Täringuklubi nimekiri\n\nTõnu\nŠarlote\nJüri",
        "sep=;\nnimi;klass\nTõnu;5a\nŠarlote;5a\nJüri;5b",
        ";;\n;Tõnu;5.a;M\n;Šarlote;5.a;N\n;;\n;Jüri;5.b;M",
        "51001010001,Tõnu,t@kool.ee\n61001010002,Šarlote,\n51001010003,Jüri,j@kool.ee",
        'Student,Name,Note\n7,Tõnu,"late; ill\nor away"\n8,Šarlote,\n9, "Jüri",',
        "Õpilased\n1;Tõnu\n2;Šarlote\n3;Jüri",
        "Tartu Kool\nÕpilased\nNimi\nTõnu\nŠarlote\nNimi\nJüri",
        "Nr;Nimi\n1;Tõnu\n2;Šarlote\n\n5.b\nNimi;Klass\nJüri;5b\nKokku;3",
    ],
)
def test_lists_as_teachers_have_them(text):
    assert read_text(text) == NAMES


@pytest.mark.parametrize(
    "header",
    ["eesnimi,perenimi", "First Name,Last Name", "first_name,SURNAME", "Nimi,Perekonnanimi"],
)
def test_a_surname_column(header):
    assert read_text(f"Ring; sügis\n\n{header}\nTõnu,Käär\nŠarlote,Sööt") == FULL_NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nimi\nTamm, Mari\nKask, Jüri", ["Tamm, Mari", "Kask, Jüri"]),
        ("Tamm, Mari;5a\nKask, Jüri;5b", ["Tamm, Mari", "Kask, Jüri"]),
        ("Mari Klass\nPlayer 1\nR2D2", ["Mari Klass", "Player 1", "R2D2"]),
        ("Õpilane 1\nÕpilane 2", ["Õpilane 1", "Õpilane 2"]),
        ("Mari\n🎲\nJ", ["Mari", "🎲", "J"]),
        ("Anna-Maria Elisabeth Kuusk-Tammepuu", ["Anna-Maria Elisabeth Kuusk-Tammepuu"]),
    ],
)
def test_a_single_column_is_kept_as_typed(text, names):
    assert read_text(text) == [Pupil(name) for name in names]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No names"),
        ("nimi\n", "No names"),
        ("1,2\n3,4", "No names"),
        ("Mari;Tamm\nJüri;Kask", "More than one column"),
        ("Mari\nJüri, Kati\nOtt", "row 2"),
        ("Nimi;Nimi\nMari;Jüri", "two headings"),
        ("Kes;Perenimi\nMari;Tamm", "none for first names"),
        ("Eesnimi;Perenimi\nMari;Tamm\n;Kask", "Row 3 has no name"),
        ("Kes;Punkte\nMari;5\nJüri;7", "“Kes” in row 1"),
        ("Ann\nJüri\nMari\nNimi\nOtt", "header is in row 4"),
        ('nimi,klass\nMari,"5a\nJüri,5b', "Row 2 opens a quotation mark"),
        ("Mari Jüri Kati Ott Ann Tõnu Liis", "Row 1 does not look like one name"),
        ("Mari\nT\0nu", "row 2 has characters that are not text"),
        ("Mari\nT\ufffdnu", "row 2 has unreadable"),
    ],
)
def test_an_unclear_list_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text.encode())


def test_workbooks():
    assert read_file(xlsx(TABLE)) == FULL_NAMES
    assert read_file(xlsx([], [["5.a klass"], [], *TABLE], [["Remember dice"]])) == FULL_NAMES
    assert read_file(xlsx([[None, n, pupil.name] for n, pupil in enumerate(NAMES)])) == NAMES
    assert "more than one sheet" in refusal(xlsx(TABLE, TABLE))
    assert "Row 5 " in refusal(xlsx([[], *TABLE, [3, None, "Kask"]]))


def test_formatting_far_from_the_names_does_no_harm():
    parts = unzipped(xlsx(TABLE))
    empty_cell = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    parts[SHEET] = parts[SHEET].replace(b"</sheetData>", empty_cell)
    assert read_file(zipped(parts)) == FULL_NAMES


def test_other_kinds_of_file_are_refused():
    docx = zipped({"word/document.xml": "<w/>"})
    for data in [b"%PDF-1.4\nMari", b"\x89PNG\r\n\x1a\n\0", b"Mari\0", b"{\\rtf1 Mari}", docx]:
        assert "not a CSV" in refusal(data)
    assert "damaged" in refusal(xlsx(TABLE)[:-100])
    assert "old Office format" in refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")


def test_size_limits():
    assert len(read_text("nimi\n" + "Mari\n" * 2000)) == 2000
    assert "2000 rows" in refusal(b"Mari\n" * 2001)
    assert "2000 rows" in refusal(xlsx([["Mari"]] * 2100))
    assert "1 MB" in refusal(b"\n" * (MAX_BYTES + 1))
    assert "far more" in refusal(b"a," * 400_000)


def test_a_small_workbook_that_would_fill_the_memory_is_refused():
    assert "far more" in refusal(xlsx(TABLE, cells={"XFD1048576": "x"}))
    parts = unzipped(xlsx(TABLE))
    many_copies = b"<worksheet><row>" + b'<c t="s"><v>0</v></c>' * 1000 + b"</row></worksheet>"
    for changed in [
        {SHEET: b" " * 20_000_000},
        {"xl/sharedStrings.xml": '<sst uniqueCount="99999999999"/>'},
        {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 10**6}</t></si></sst>", SHEET: many_copies},
    ]:
        assert "far more" in refusal(zipped(parts | changed))


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize("more", [[], [2.5]])
def test_the_clubs_own_file_reads_back(decimal_comma, more):
    names = ["=1+1", "-Mari-", "@a|b", "'=x", "a;=1", "a,+1", "Tamm, Mari", 'Jüri "Äss"', "007"]
    names += ["1. Mari", "Mari (2)", "👩‍🚀 Kati", "Nimi", "Даша", "|", "Fight Club"]
    header = ["name", "points"][: 1 + len(more)]
    for chosen in [names, *([name] for name in names)]:
        data = write_csv(header, [[name, *more] for name in chosen], decimal_comma=decimal_comma)
        assert read_file(data) == [Pupil(name) for name in chosen]


@seeded
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"nimi\n", b"sep="]), st.binary())
def test_any_bytes_are_read_or_refused(start, data):
    with contextlib.suppress(Refused):
        assert all(pupil.name for pupil in read_file(start + data))


@seeded
@given(st.lists(st.sampled_from([*',;\t\n\r" 1\u200b\ud800', "nimi", "perenimi", "Mari", "1. "])))
def test_any_paste_is_read_or_refused(pieces):
    with contextlib.suppress(Refused):
        assert all(pupil.name for pupil in read_text("".join(pieces)))


def test_a_damaged_workbook_is_read_or_refused():
    rng, whole = random.Random(1), xlsx(TABLE)
    parts = unzipped(whole)

    def damaged(data):
        at = rng.randrange(len(data))
        return data[:at] + bytes([rng.choice(b"09Az<\0\xff")]) + data[at + 1 :]

    for _ in range(150):
        name = rng.choice([SHEET, "xl/workbook.xml", "xl/_rels/workbook.xml.rels"])
        for data in (damaged(whole), zipped(parts | {name: damaged(parts[name])})):
            with contextlib.suppress(Refused):
                read_file(data)
