"""Conversations, their messages, the turn log, feedback and dismissed findings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "conversation",
        sa.Column("session_id", sa.Text, primary_key=True),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("owner", sa.Text),
        sa.Column("title", sa.Text, nullable=False),
    )
    op.create_index("conversation_by_owner", "conversation", ["owner", "updated_at"])
    op.create_table(
        "message",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("session_id", sa.Text, sa.ForeignKey("conversation.session_id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("message_id", "request", "response")),
    )
    op.create_index("message_once", "message", ["session_id", "message_id"], unique=True)
    op.create_table(
        "turn",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("trace_id", "session_id")),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("owner", sa.Text),
    )
    op.create_index("turn_by_trace", "turn", ["trace_id"], unique=True)
    op.create_index("turn_by_session", "turn", ["session_id"])
    op.create_table(
        "feedback",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("trace_id", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("rating", sa.Text, nullable=False),
        sa.Column("reason", sa.Text),
    )
    op.create_table(
        "dismissal",
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text),
        sa.Column("at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "user_account",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "password_hash", "organizations")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("payroll", "imports")),
    )
    op.create_index("user_by_name", "user_account", ["name"], unique=True)
    op.create_table(
        "credential",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, sa.ForeignKey("user_account.id"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime),
    )
    op.create_table(
        "counter",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("ends_at", sa.DateTime, nullable=False),
        sa.Column("hits", sa.Integer, nullable=False),
    )
