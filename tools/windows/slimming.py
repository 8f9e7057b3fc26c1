"""Makes few files of many. Windows unpacks a zip, and checks it for viruses, file by file."""

import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

from tools.messages import FOLDER as TRANSLATIONS

LANGUAGES = {"en", "root", *(po.stem.split("-")[0] for po in TRANSLATIONS.glob("*.po"))}

# Without _wmi, `platform` asks Windows in a quicker way, which also does not crash Wine.
UNUSED = """
    DLLs/_*test* DLLs/_wmi.pyd DLLs/_tkinter.pyd DLLs/xx* DLLs/*.ico
    Lib/site-packages Lib/test Lib/idlelib Lib/tkinter Lib/turtledemo Lib/ensurepip Lib/venv
    packages/bin packages/share packages/.lock packages/*-stubs packages/*.dist-info/direct_url.json
    packages/**/tests packages/twisted/**/test packages/twisted/conch packages/numpy/f2py
    packages/numpy/**/include packages/numpy/**/_examples packages/django/**/*.po
    **/__pycache__ **/*.pyi **/py.typed **/*.lib **/*.exp **/*.pxd
"""
# These hold more than bytecode, but never look for it on the disk.
ZIP_SAFE = ("twisted", "tzdata")


def drop_unused(program: Path) -> None:
    packages = program / "packages"
    languages = [*packages.glob("babel/locale-data/*.dat"), *packages.glob("django/conf/locale/*/")]
    unused = [
        *(path for pattern in UNUSED.split() for path in program.glob(pattern)),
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


def fold_into_archive(program: Path, archive: Path) -> None:
    """The standard library, and each package that Python can import from a zip."""
    packages = [path for path in (program / "packages").iterdir() if _is_zip_safe(path)]
    with ZipFile(archive, "w") as library:
        for top in sorted([*(program / "Lib").iterdir(), *packages]):
            for path in (top, *sorted(top.rglob("*"))):
                library.write(path, path.relative_to(top.parent))
            _delete(top)
    (program / "Lib").rmdir()


def _is_zip_safe(top: Path) -> bool:
    only_bytecode = all(path.suffix == ".pyc" for path in (top, *top.rglob("*")) if path.is_file())
    return only_bytecode or top.name in ZIP_SAFE or top.suffix == ".dist-info"


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
