"""The assistant's tables. Times are UTC, and what is read back only whole is JSON text."""

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

conversation = Table(
    "conversation",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("updated_at", DateTime, nullable=False),
    Column("state", Text, nullable=False),
    Column("owner", Text),  # None while there are no users
    Column("title", Text, nullable=False),
    Index("conversation_by_owner", "owner", "updated_at"),
)

message = Table(
    "message",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("session_id", Text, ForeignKey("conversation.session_id"), nullable=False),
    Column("message_id", Text, nullable=False),
    Column("request", Text, nullable=False),
    Column("response", Text, nullable=False),
    Index("message_once", "session_id", "message_id", unique=True),
)

# Refers to no conversation, since the log outlives them.
turn = Table(
    "turn",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("trace_id", Text, nullable=False),
    Column("session_id", Text, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("record", Text, nullable=False),
    Column("owner", Text),
    Index("turn_by_trace", "trace_id", unique=True),
    Index("turn_by_session", "session_id"),
)

feedback = Table(
    "feedback",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("trace_id", Text, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("rating", Text, nullable=False),
    Column("reason", Text),
)

dismissal = Table(
    "dismissal",
    metadata,
    Column("mark", Text, primary_key=True),
    Column("owner", Text),
    Column("at", DateTime, nullable=False),
)

user = Table(
    "user_account",
    metadata,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("name", "password_hash", "organizations")),
    *(Column(name, Boolean, nullable=False) for name in ("payroll", "imports")),
    Index("user_by_name", "name", unique=True),
)

# Logins and API tokens.
credential = Table(
    "credential",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("owner", Text, ForeignKey("user_account.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("expires_at", DateTime),
)

counter = Table(
    "counter",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("ends_at", DateTime, nullable=False),
    Column("hits", Integer, nullable=False),
)
