"""Settings, all from the environment. With none set, this is one laptop on its own network."""

import base64
import hashlib
import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from yahtzee_site import disks, environment

env = environ.Env()
# NumPy's threads would spin on the other cores when it loads, and after each of the coach's sums.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = Path(env.str("YAHTZEE_DATA_DIR", "") or platformdirs.user_data_dir("yahtzee", False))
disks.private_folder(DATA_DIR)
PUBLIC_URL: str = environment.public_url()
TRUSTED_PROXIES: int = int(environment.number("YAHTZEE_TRUSTED_PROXIES", 0))
KEEP_ROOMS_DAYS: float = environment.number("YAHTZEE_KEEP_ROOMS_DAYS", 30)
KEEP_CLUBS_DAYS: float = environment.number("YAHTZEE_KEEP_CLUBS_DAYS", 0)
# Set by the launcher: this is a teacher's own computer.
LAUNCHED = False
PUSH_SERVICES: list[str] = environment.push_services()
REDIS_URL: str = environment.redis_url()
# `serve` puts its own address here, so that links offer no other.
LISTENS_ON = "0.0.0.0"


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(48))
    return path.read_text(errors="replace")


SECRET_KEY = env.str("YAHTZEE_SECRET_KEY", "") or _stored_secret_key()
DEBUG = env.bool("YAHTZEE_DEBUG", False)

# Phones reach a laptop by whatever address it has today, so any host name is accepted.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "games.web.errors.csrf_failure"
if urlsplit(PUBLIC_URL).scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains too, where a school's other sites may need plain HTTP.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    CSRF_COOKIE_SECURE = True
else:
    # Browsers ignore this header on plain HTTP, with an error in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# The one script that is inside each page, since it must run when no file arrives.
_inline_script = (ASSETS_DIR / "templates" / "recover.js").read_text("utf-8").removesuffix("\n")
_inline_digest = base64.b64encode(hashlib.sha256(_inline_script.encode()).digest()).decode()
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", f"'sha256-{_inline_digest}'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
DATA_UPLOAD_MAX_NUMBER_FILES = 1

INSTALLED_APPS = [
    "daphne",
    "games",
    "games.club",
    "games.push",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.middleware.PolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.web.middleware.DeviceMiddleware",
    "games.web.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "yahtzee_site.urls"
ASGI_APPLICATION = "yahtzee_site.asgi.application"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "games.db"}
_database: dict[str, Any] = environment.database() or _sqlite
EMBEDDED_DATABASE: bool = _database["ENGINE"] == "django.db.backends.sqlite3"
DATABASE_ON_NETWORK: bool = EMBEDDED_DATABASE and disks.is_on_network(Path(_database["NAME"]))
SQLITE_OPTIONS = {
    # Writers queue for the lock at BEGIN; taken later, it fails at once instead of waiting.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": (
        # A write-ahead log needs shared memory, which a network's disk cannot give.
        f"PRAGMA journal_mode={'TRUNCATE' if DATABASE_ON_NETWORK else 'WAL'}; "
        # Each commit is on the disk before it returns, for which macOS needs fullfsync as well.
        "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        # Deleted names are overwritten. The clock makes the checkpoints: `database.checkpoint`.
        "PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=0"
    ),
}
if EMBEDDED_DATABASE:
    _database["ENGINE"] = "yahtzee_site.sqlite"
    _database["OPTIONS"] = SQLITE_OPTIONS
else:
    _given = _database.get("OPTIONS", {})
    _database["ENGINE"] = "yahtzee_site.postgresql"
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        **_given,
        # `restore` knows a running server by the first word.
        "application_name": f"yahtzee {_given.get('application_name', '')}".strip(),
        "pool": {
            "min_size": 1,
            "max_size": int(environment.number("YAHTZEE_DB_CONNECTIONS", 8, least=1)),
            "timeout": 5,
        },
    }
DATABASES = {"default": _database}

# For a browser that asks only for languages which are not here.
LANGUAGE_CODE = "en"
TRANSLATIONS_DIR = PACKAGE_DIR.parent / "games" / "translations"
_translated = sorted(po.stem for po in TRANSLATIONS_DIR.glob("*.po"))
LANGUAGES = [(code, code) for code in dict.fromkeys(["et", "en", *_translated])]
# Left as the system's, for a night whose host's own is not known.
TIME_ZONE = None

STATIC_DIR = ASSETS_DIR / "static"
_static_files = sorted(path for path in STATIC_DIR.rglob("*") if path.is_file())
# The address changes with the files, so phones may keep them for good.
BUILD = hashlib.sha256(b"".join(path.read_bytes() for path in _static_files)).hexdigest()[:8]
STATIC_URL = f"/static/{BUILD}/"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "yahtzee_site.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": environment.log_level()},
        "yahtzee_site": {"level": environment.log_level()},
        # It warns of errors that it also raises. Its pool's warnings are the only word of theirs.
        "psycopg": {"level": "ERROR"},
        "psycopg.pool": {"level": "WARNING"},
        # A refused request is no news, and its address may hold a room's code or a key.
        "django": {"handlers": [], "level": "ERROR"},
        "django.channels.server": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
