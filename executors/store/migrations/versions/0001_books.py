"""The first format of the books."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_history()
    op.create_table(
        "account",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("off_balance", sa.Boolean(), nullable=False),
        sa.Column("subconto", sa.Text(), nullable=False),
        sa.Column("turnover_only", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("code"),
    )
    op.create_table(
        "balance",
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("counterparty", sa.Integer()),
        sa.Column("contract", sa.Integer()),
        sa.Column("item", sa.Integer()),
        sa.Column("item_group", sa.Integer()),
        sa.Column("warehouse", sa.Integer()),
        sa.Column("article", sa.Integer()),
        sa.Column("cash_item", sa.Integer()),
        sa.Column("bank_account", sa.Integer()),
        sa.Column("person", sa.Integer()),
        sa.Column("asset", sa.Integer()),
        sa.Column("settlement", sa.Integer()),
        sa.Column("vat_rate", sa.Text()),
        sa.Column("tax_payment", sa.Text()),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("quantity", sa.BigInteger(), nullable=False),
    )
    op.create_index("balance_by_day", "balance", ["day", "account"])
    op.create_table(
        "coverage",
        sa.Column("source", sa.Integer(), nullable=False),
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("first_day", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Integer(), nullable=False),
        sa.Column("has_opening", sa.Boolean(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
    )
    op.create_table(
        "document",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("number", sa.Text(), nullable=False),
        sa.Column("day", sa.Integer()),
        sa.Column("second", sa.Integer()),
        sa.Column("organization", sa.Integer()),
        sa.Column("counterparty", sa.Integer()),
        sa.Column("contract", sa.Integer()),
        sa.Column("warehouse", sa.Integer()),
        sa.Column("person", sa.Integer()),
        sa.Column("amount", sa.BigInteger()),
        sa.Column("vat", sa.BigInteger()),
        sa.Column("posted", sa.Boolean(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("operation", sa.Text()),
        sa.Column("purpose", sa.Text()),
        sa.Column("comment", sa.Text()),
        sa.Column("author", sa.Text()),
        sa.Column("incoming_number", sa.Text()),
        sa.Column("incoming_day", sa.Integer()),
        sa.Column("due_day", sa.Integer()),
        sa.Column("source_type", sa.Text()),
        sa.Column("version", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "document_by_counterparty",
        "document",
        ["counterparty", "day"],
        sqlite_where=sa.text("counterparty IS NOT NULL"),
        postgresql_where=sa.text("counterparty IS NOT NULL"),
    )
    op.create_index("document_by_key", "document", ["key"], unique=True)
    op.create_index("document_by_kind", "document", ["kind", "day"])
    op.create_index(
        "document_unposted",
        "document",
        ["kind", "day"],
        sqlite_where=sa.text("posted = 0"),
        postgresql_where=sa.text("NOT posted"),
    )
    op.create_table(
        "document_line",
        sa.Column("document", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("item", sa.Integer()),
        sa.Column("quantity", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("vat", sa.BigInteger(), nullable=False),
        sa.Column("vat_rate", sa.Text()),
        sa.Column("text", sa.Text()),
    )
    op.create_index("document_line_by_document", "document_line", ["document"])
    op.create_table(
        "document_link",
        sa.Column("document", sa.Integer(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("target", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger()),
    )
    op.create_index("document_link_by_document", "document_link", ["document"])
    op.create_index("document_link_by_target", "document_link", ["target"])
    op.create_table(
        "entity",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("full_name", sa.Text()),
        sa.Column("owner", sa.Integer()),
        sa.Column("organization", sa.Integer()),
        sa.Column("item_group", sa.Integer()),
        sa.Column("inn", sa.Text()),
        sa.Column("kpp", sa.Text()),
        sa.Column("form", sa.Text()),
        sa.Column("unit", sa.Text()),
        sa.Column("is_service", sa.Boolean()),
        sa.Column("number", sa.Text()),
        sa.Column("currency", sa.Text()),
        sa.Column("payment_days", sa.Integer()),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("known_by_name", sa.Boolean(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.Column("is_customer", sa.Boolean(), nullable=False),
        sa.Column("is_supplier", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("entity_by_key", "entity", ["kind", "key"], unique=True)
    op.create_table(
        "posting",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("second", sa.Integer(), nullable=False),
        sa.Column("document", sa.Integer()),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("dt_account", sa.Text(), nullable=False),
        sa.Column("dt_quantity", sa.BigInteger(), nullable=False),
        sa.Column("dt_counterparty", sa.Integer()),
        sa.Column("dt_contract", sa.Integer()),
        sa.Column("dt_item", sa.Integer()),
        sa.Column("dt_item_group", sa.Integer()),
        sa.Column("dt_warehouse", sa.Integer()),
        sa.Column("dt_article", sa.Integer()),
        sa.Column("dt_cash_item", sa.Integer()),
        sa.Column("dt_bank_account", sa.Integer()),
        sa.Column("dt_person", sa.Integer()),
        sa.Column("dt_asset", sa.Integer()),
        sa.Column("dt_settlement", sa.Integer()),
        sa.Column("dt_vat_rate", sa.Text()),
        sa.Column("dt_tax_payment", sa.Text()),
        sa.Column("kt_account", sa.Text(), nullable=False),
        sa.Column("kt_quantity", sa.BigInteger(), nullable=False),
        sa.Column("kt_counterparty", sa.Integer()),
        sa.Column("kt_contract", sa.Integer()),
        sa.Column("kt_item", sa.Integer()),
        sa.Column("kt_item_group", sa.Integer()),
        sa.Column("kt_warehouse", sa.Integer()),
        sa.Column("kt_article", sa.Integer()),
        sa.Column("kt_cash_item", sa.Integer()),
        sa.Column("kt_bank_account", sa.Integer()),
        sa.Column("kt_person", sa.Integer()),
        sa.Column("kt_asset", sa.Integer()),
        sa.Column("kt_settlement", sa.Integer()),
        sa.Column("kt_vat_rate", sa.Text()),
        sa.Column("kt_tax_payment", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("posting_by_credit", "posting", ["kt_account", "day"])
    op.create_index("posting_by_debit", "posting", ["dt_account", "day"])
    op.create_index(
        "posting_by_document",
        "posting",
        ["document"],
        sqlite_where=sa.text("document IS NOT NULL"),
        postgresql_where=sa.text("document IS NOT NULL"),
    )
    op.create_index(
        "posting_by_dt_counterparty",
        "posting",
        ["dt_counterparty", "day"],
        sqlite_where=sa.text("dt_counterparty IS NOT NULL"),
        postgresql_where=sa.text("dt_counterparty IS NOT NULL"),
    )
    op.create_index(
        "posting_by_kt_counterparty",
        "posting",
        ["kt_counterparty", "day"],
        sqlite_where=sa.text("kt_counterparty IS NOT NULL"),
        postgresql_where=sa.text("kt_counterparty IS NOT NULL"),
    )
    op.create_table(
        "shortage",
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("item", sa.Integer(), nullable=False),
        sa.Column("warehouse", sa.Integer()),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("quantity", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "source",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("loaded_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "trade_line",
        sa.Column("is_sale", sa.Boolean(), nullable=False),
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("document", sa.Integer()),
        sa.Column("counterparty", sa.Integer()),
        sa.Column("contract", sa.Integer()),
        sa.Column("item", sa.Integer()),
        sa.Column("item_group", sa.Integer()),
        sa.Column("warehouse", sa.Integer()),
        sa.Column("article", sa.Integer()),
        sa.Column("account", sa.Text()),
        sa.Column("vat_rate", sa.Text()),
        sa.Column("is_service", sa.Boolean(), nullable=False),
        sa.Column("quantity", sa.BigInteger(), nullable=False),
        sa.Column("gross", sa.BigInteger(), nullable=False),
        sa.Column("vat", sa.BigInteger(), nullable=False),
        sa.Column("cost", sa.BigInteger(), nullable=False),
        sa.Column("loose", sa.Integer(), nullable=False),
    )
    op.create_index(
        "trade_line_by_counterparty",
        "trade_line",
        ["counterparty", "day"],
        sqlite_where=sa.text("counterparty IS NOT NULL"),
        postgresql_where=sa.text("counterparty IS NOT NULL"),
    )
    op.create_index("trade_line_by_day", "trade_line", ["is_sale", "day"])
    op.create_index(
        "trade_line_by_item",
        "trade_line",
        ["item", "day"],
        sqlite_where=sa.text("item IS NOT NULL"),
        postgresql_where=sa.text("item IS NOT NULL"),
    )
    op.create_table(
        "turnover",
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("dt_account", sa.Text(), nullable=False),
        sa.Column("kt_account", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
    )
    op.create_index("turnover_by_credit", "turnover", ["kt_account", "day"])
    op.create_index("turnover_by_debit", "turnover", ["dt_account", "day"])
    op.create_table(
        "folded_posting",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("amount", "dt_quantity", "kt_quantity")),
    )
    op.create_table("hidden_document", sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False))
    op.create_table(
        "entity_use",
        *(sa.Column(name, sa.Integer(), primary_key=True, autoincrement=False) for name in ("entity", "organization")),
    )


def _create_history() -> None:
    whens = ("before", "after")
    header = {
        **dict.fromkeys(("number", "purpose", "incoming_number"), sa.Text),
        **dict.fromkeys(("day", "counterparty", "contract", "warehouse", "incoming_day"), sa.Integer),
        **dict.fromkeys(("amount", "vat"), sa.BigInteger),
        **dict.fromkeys(("posted", "deleted"), sa.Boolean),
    }
    ids = "counterparty contract item item_group warehouse article cash_item bank_account person asset settlement"
    side = {"account": sa.Text, **dict.fromkeys(ids.split(), sa.Integer), "vat_rate": sa.Text, "tax_payment": sa.Text}
    op.create_table(
        "watch",
        sa.Column("organization", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("compared_at", sa.DateTime()),
    )
    op.create_table(
        "change",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("noticed_at", sa.DateTime(), nullable=False),
        sa.Column("fate", sa.Text(), nullable=False),
        sa.Column("closed_day", sa.Integer()),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("is_closing", "is_pay")),
        *(sa.Column(name, sa.Text()) for name in ("key", "kind", "title", "author")),
        *(sa.Column(f"{name}_{when}", type_) for name, type_ in header.items() for when in whens),
    )
    op.create_index("change_by_noticed_at", "change", ["noticed_at"])
    op.create_table(
        "change_posting",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("change", "day")),
        *(sa.Column(prefix + name, type_) for prefix in ("dt_", "kt_") for name, type_ in side.items()),
        *(
            sa.Column(f"{name}_{when}", sa.BigInteger(), nullable=False)
            for name in ("amount", "dt_quantity", "kt_quantity")
            for when in whens
        ),
    )
    op.create_index("change_posting_by_change", "change_posting", ["change"])
