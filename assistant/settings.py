"""Settings: the environment first, then `config.toml` in the data folder."""

import os
import re
import tomllib
from dataclasses import fields
from datetime import date, datetime
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from executors.contracts import Options
from executors.contracts.limits import MOST_DAYS, MOST_ROUBLES, Limits
from executors.problems import Problem
from executors.problems.setup import SetupProblem
from executors.store.database import parse_url, sqlite_url

CONFIG_FILE = "config.toml"
BOOKS_FILE, ASSISTANT_FILE = "books.sqlite", "assistant.sqlite"
_THRESHOLDS = [each.name for each in fields(Limits)]


def _home() -> Path:
    return Path(os.environ.get("SALDO_HOME") or user_data_path("saldo", appauthor=False)).expanduser()


def usable_url(given: str | URL) -> URL:
    """Of a database; raises ValueError."""
    try:
        url = parse_url(given)
        if url.get_backend_name() not in ("sqlite", "postgresql"):
            raise ValueError("neither of the two databases")
        url.get_dialect().import_dbapi()
    except ArgumentError as error:
        raise ValueError("not a database URL") from error
    except ImportError as error:
        raise Problem(SetupProblem.NO_DRIVER, module=error.name) from error
    if url.database in (None, "", ":memory:"):
        raise ValueError("the URL names no database")
    return url


class Settings(BaseSettings, Limits):
    """Every threshold of the checks is a setting too."""

    model_config = SettingsConfigDict(env_prefix="SALDO_", env_ignore_empty=True)

    home: Path = Field(default_factory=_home)
    database_url: SecretStr | None = None
    today: date | None = Field(None, ge=date(1990, 1, 1), le=date(2100, 1, 1))
    onec_url: str | None = None
    onec_user: str = ""
    onec_password: SecretStr = SecretStr("")
    onec_timeout: float = Field(120, gt=0)
    refresh_minutes: float = Field(15, ge=0, le=10**6)  # between a server's own syncs; 0 for none
    stale_minutes: float = Field(60, gt=0, le=10**6)  # an older copy is refreshed before a summary question
    refresh_seconds: float = Field(5, ge=0, le=300)  # how long that question may wait; 0 never refreshes for one
    mcp_url: str | None = None
    mcp_token: SecretStr = SecretStr("")
    odbc_dsn: SecretStr | None = None
    odbc_area: int | None = Field(None, ge=0)
    odbc_register: str = "Хозрасчетный"
    live_seconds: float = Field(1.5, ge=0, le=120)  # how long one turn may wait for 1C; 0 answers from the copy alone
    llm_url: SecretStr | None = None  # it may hold a password
    llm_model: str = Field("", validate_default=True)
    llm_key: SecretStr = SecretStr("")
    llm_timeout: float = Field(10, gt=0, le=300)  # all of one turn's waiting for the model
    customer_payment_days: int | None = Field(None, ge=0)
    supplier_payment_days: int | None = Field(None, ge=0)
    tax_regimes: dict[str, Literal["general", "simplified"]] = {}
    threads: int = Field(8, ge=1, le=256)
    max_message_chars: int = Field(4000, ge=1)
    max_request_bytes: int = Field(256 * 1024, ge=1)
    max_requests_per_minute: int = Field(600, ge=1)  # of one user
    max_query_seconds: float = Field(30, gt=0, le=3600)
    max_query_rows: int = Field(1_000_000, ge=1, le=10**9)
    max_login_attempts: int = Field(5, ge=1, le=1000)
    login_days: int = Field(30, ge=1, le=365)
    allowed_hosts: str = Field("", pattern=r"^(\s*([\w.-]*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*)\s*(,|$))*$")
    behind_https: bool = False
    max_rows: int = Field(100_000, ge=50)  # in a download, and in a table that is sorted
    log_rows: int = Field(20, ge=0)

    @field_validator("database_url")
    @classmethod
    def _usable_database(cls, value: SecretStr | None) -> SecretStr | None:
        if value is not None:
            usable_url(value.get_secret_value())
        return value

    @field_validator("llm_url")
    @classmethod
    def _usable_model_url(cls, value: SecretStr | None) -> SecretStr | None:
        return value and SecretStr(str(HttpUrl(value.get_secret_value())))

    @field_validator("llm_model")
    @classmethod
    def _named_model(cls, value: str, info: ValidationInfo) -> str:
        if info.data.get("llm_url") and not value:
            raise ValueError("a server, but no model")
        return value

    @field_validator("llm_key", "mcp_token")
    @classmethod
    def _usable_key(cls, value: SecretStr) -> SecretStr:
        if not re.fullmatch("[!-~]*", value.get_secret_value()):
            raise ValueError("not fit for a header")
        return value

    @field_validator(*_THRESHOLDS)
    @classmethod
    def _usable_threshold(cls, value: int | None, info: ValidationInfo) -> int | None:
        most = MOST_ROUBLES if str(info.field_name).endswith("_roubles") else MOST_DAYS
        if value is not None and not 0 <= value <= most:
            raise ValueError("out of range")
        return value

    def options(self) -> Options:
        return Options(
            self.now().date(),
            self.customer_payment_days,
            self.supplier_payment_days,
            self.tax_regimes,
            limits=Limits(**{name: getattr(self, name) for name in _THRESHOLDS}),
        )

    def host_names(self) -> frozenset[str]:
        """Besides loopback's."""
        return frozenset(self.allowed_hosts.lower().replace(",", " ").split())

    def now(self) -> datetime:
        """Local time, as 1C keeps it, on the day that `today` fixes."""
        moment = datetime.now().replace(microsecond=0)
        return datetime.combine(self.today, moment.time()) if self.today else moment

    def books_url(self) -> str | URL:
        return self.database_url.get_secret_value() if self.database_url else self._file_url(BOOKS_FILE)

    def assistant_url(self) -> str | URL:
        """A file of its own under SQLite, whose one writer would make every turn wait for a sync."""
        if self.database_url and make_url(self.books_url()).get_backend_name() != "sqlite":
            return self.books_url()
        return self._file_url(ASSISTANT_FILE)

    def _file_url(self, name: str) -> URL:
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Problem(SetupProblem.BAD_FOLDER, folder=str(self.home)) from error
        if not os.access(self.home, os.W_OK):
            raise Problem(SetupProblem.BAD_FOLDER, folder=str(self.home))
        return sqlite_url(self.home / name)


def load_settings() -> Settings:
    home = _home()
    file = home / CONFIG_FILE
    written = {name: value for name, value in _read(file).items() if not os.environ.get(f"SALDO_{name.upper()}")}
    try:
        return Settings(home=home, **written)
    except SettingsError as error:  # the one setting that is written as JSON
        raise Problem(SetupProblem.BAD_SETTING, name="tax_regimes", file=None) from error
    except ValidationError as error:
        name = error.errors()[0]["loc"][0]
        # Not chained: pydantic's error quotes the value, which may be a password.
        raise Problem(SetupProblem.BAD_SETTING, name=name, file=str(file) if name in written else None) from None


def _read(file: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(file.read_text("utf-8-sig"))  # Notepad may write a byte order mark
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise Problem(SetupProblem.BAD_CONFIG, file=str(file), line=int(line[1]) if line else None) from error
    for name in written:
        if name == "home" or name not in Settings.model_fields:
            raise Problem(SetupProblem.UNKNOWN_SETTING, name=name, file=str(file))
    return written
