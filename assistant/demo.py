"""The demo company's data folder, apart from real data and rebuilt when the day or the generator changes."""

import shutil

from assistant.db.opening import books_engine
from assistant.settings import Settings
from executors.sources.demo import VERSION, demo_batch
from executors.store.reader import reading

# What describes the user's own company or database must not reach the demo.
_KEPT = (
    *("today", "threads", "max_message_chars", "max_request_bytes", "log_rows"),
    *("max_query_seconds", "max_query_rows"),
    *("llm_url", "llm_model", "llm_key", "llm_timeout"),
)


def demo_settings(real: Settings) -> Settings:
    """Each build has a folder of its own, so that no conversation outlives the ids that it remembers."""
    folder = real.home / "demo" / f"{real.now().date()}-v{VERSION}"
    return Settings.model_construct(home=folder, **{name: getattr(real, name) for name in _KEPT})


def prepare_demo(real: Settings) -> Settings:
    settings = demo_settings(real)
    with books_engine(settings) as engine:
        with reading(engine) as reader:
            is_built = reader.revision > 0  # a load is one transaction, so an interrupted build leaves nothing
        if not is_built:
            from assistant.commands.progress import progress_bar  # later starts need neither
            from executors.store.load import load

            with progress_bar() as progress:
                load(engine, demo_batch(settings.now().date(), progress=progress))
            for earlier in set(settings.home.parent.glob("????-??-??-v*")) - {settings.home}:
                shutil.rmtree(earlier, ignore_errors=True)
    return settings
