"""Settings: the environment first, then `config.toml` in the data folder."""

from datetime import date, datetime
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL

from executors.store.database import sqlite_url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SALDO_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("saldo", appauthor=False))
    database_url: SecretStr | None = None
    today: date | None = None
    onec_url: str | None = None
    onec_user: str = ""
    onec_password: SecretStr = SecretStr("")
    onec_timeout: float = Field(120, gt=0)
    customer_payment_days: int | None = Field(None, ge=0)
    supplier_payment_days: int | None = Field(None, ge=0)
    tax_regimes: dict[str, Literal["general", "simplified"]] = {}

    def now(self) -> datetime:
        """Local time, as 1C keeps it, on the day that `today` fixes."""
        moment = datetime.now().replace(microsecond=0)
        return datetime.combine(self.today, moment.time()) if self.today else moment

    def books_url(self) -> str | URL:
        if self.database_url:
            return self.database_url.get_secret_value()
        self.home.mkdir(parents=True, exist_ok=True)
        return sqlite_url(self.home / "books.sqlite")


def load_settings() -> Settings:
    return Settings()
