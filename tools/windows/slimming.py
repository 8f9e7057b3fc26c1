"""Makes few files of many. Windows unpacks a zip, and checks it for viruses, file by file."""

import re
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

from tools.messages import FOLDER as TRANSLATIONS

# English dates are British, and Babel builds each of these on the next.
ENGLISH = ("en_GB", "en_001", "en", "root")
LANGUAGES = {*ENGLISH, *(po.stem.split("-")[0] for po in TRANSLATIONS.glob("*.po"))}

# Without _wmi, `platform` asks Windows in a quicker way, which also does not crash Wine.
UNUSED = """
    DLLs/_*test* DLLs/_wmi.pyd DLLs/_tkinter.pyd DLLs/winsound.pyd DLLs/xx* DLLs/*.ico
    Lib/site-packages Lib/test Lib/idlelib Lib/tkinter Lib/turtle* Lib/ensurepip Lib/venv
    Lib/curses Lib/pydoc_data
    packages/bin packages/share packages/.lock packages/*-stubs packages/*.dist-info/direct_url.json
    packages/**/tests packages/**/test packages/django/**/*.po packages/twisted/**/newsfragments
    packages/numpy/**/include packages/numpy/*/*_tests.*.pyd packages/numpy/_core/_simd.*.pyd
    packages/numpy/linalg/lapack_lite.*.pyd packages/msvcp140-*.dll
    packages/markupsafe/*.c packages/wrapt/*.c packages/zope/**/*.c packages/cffi/*.h
    **/__pycache__ **/*.pyi **/py.typed **/*.lib **/*.exp **/*.pxd **/*.*fbs
"""
UNUSED_FOLDERS = {
    "autobahn": "_flatc asset nvx/Release",
    "numpy": "_pyinstaller f2py fft polynomial random testing",
    "twisted": "conch enterprise mail names pair plugins positioning runner spread trial words",
}
# Autobahn asks for the first two for WAMP, and Twisted for the last for its clients.
NEVER_NEEDED = "cbor2 ujson automat"
# Only sending a push loads these, and sitecustomize.py turns push off.
FOR_PUSH = """
    annotated_types anyio certifi dns dnspython email_validator h11 httpcore httpx jwt pydantic
    pydantic_core pyjwt typing_inspection webpush
"""


def drop_unused(program: Path) -> None:
    packages = program / "packages"
    languages = [*packages.glob("babel/locale-data/*.dat"), *packages.glob("django/conf/locale/*/")]
    left_out = f"{NEVER_NEEDED} {FOR_PUSH}".split()
    unused = [
        *(path for pattern in UNUSED.split() for path in program.glob(pattern)),
        *(packages / top / name for top, names in UNUSED_FOLDERS.items() for name in names.split()),
        *(path for path in packages.iterdir() if re.split("[-.]", path.name)[0] in left_out),
        *(path for path in languages if path.is_dir() and path.name not in LANGUAGES),
        *(path for path in languages if path.suffix == ".dat" and path.stem not in LANGUAGES),
        *(path for path in packages.glob("django/contrib/*/") if _is_other_app(path)),
    ]
    for path in unused:
        _delete(path)


def _is_other_app(path: Path) -> bool:
    return path.is_dir() and path.name != "staticfiles"


def compile_to_bytecode(program: Path, python: Path) -> None:
    """Otherwise every start from a read-only folder, and the first from any, would have to."""
    options = ["-q", "-b", "--invalidation-mode", "unchecked-hash", "-s", str(program)]
    subprocess.run(
        [python, "-I", "-W", "ignore", "-m", "compileall", *options, program], check=True
    )
    for source in list(program.rglob("*.py")):
        source.unlink()


def archive_library(program: Path) -> None:
    """What Python can use straight from a zip: its own library, and two kinds of many files."""
    packages = program / "packages"
    tops = [*(program / "Lib").iterdir(), *packages.glob("tzdata"), *packages.glob("*.dist-info")]
    with ZipFile(program / "library.zip", "w") as archive:
        for top in sorted(tops):
            for path in (top, *sorted(top.rglob("*"))):
                archive.write(path, path.relative_to(top.parent))
            _delete(top)
    (program / "Lib").rmdir()


def archive_packages(program: Path) -> None:
    """Their bytecode, for sitecustomize.py to import."""
    packages = program / "packages"
    compiled = {path.with_name(path.name.split(".")[0]) for path in packages.rglob("*.pyd")}
    folders = sorted((path.parent for path in packages.rglob("__init__.pyc")), reverse=True)
    with ZipFile(program / "packages.zip", "w") as archive:
        for path in sorted(packages.rglob("*.pyc")):
            if path.with_suffix("") not in compiled:
                archive.write(path, path.relative_to(packages))
            path.unlink()
    for folder in folders:
        if not any(folder.iterdir()):
            folder.rmdir()


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
