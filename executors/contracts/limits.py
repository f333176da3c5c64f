"""The thresholds of checks, which are settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    live_contract_days: int = 180  # a contract with a delivery this shortly before a payment is still in use
