"""The first format of the books."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _partial(name: str, table: str, columns: list[str | sa.TextClause], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def _tail(number: str) -> sa.TextClause:
    bare = f"rtrim({number}, '№# ')"
    return sa.text(f"CAST(nullif(substr({bare}, length(rtrim({bare}, '0123456789')) + 1), '') AS NUMERIC)")


def upgrade() -> None:
    _create_history()
    _create_rollups()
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
        sa.Column("until", sa.Integer(), nullable=False),
        sa.Column("organization", sa.Integer(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("grain", sa.Integer(), nullable=False),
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
    op.create_index("balance_by_account", "balance", ["account", "grain", "until", "day", "counterparty", "item"])
    _partial("balance_short", "balance", ["account", "day", "item"], "quantity < 0")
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
    op.create_index(
        "document_by_kind",
        "document",
        ["kind", "day", "organization", "posted", "deleted", "amount", "counterparty", "contract"],
    )
    op.create_index("document_dates", "document", ["id", "day", "due_day", "kind", "organization"])
    op.create_index("document_by_amount", "document", ["kind", "amount", "day"])
    _partial("document_by_net_amount", "document", ["kind", sa.text("(amount - vat)")], "vat IS NOT NULL")
    op.create_index("document_by_number", "document", ["kind", _tail("number"), "day"])
    _partial(
        "document_by_incoming_number",
        "document",
        ["kind", _tail("incoming_number"), "day"],
        "incoming_number IS NOT NULL",
    )
    op.create_index(
        "document_deleted",
        "document",
        ["kind", "day"],
        sqlite_where=sa.text("deleted = 1"),
        postgresql_where=sa.text("deleted"),
    )
    op.create_table(
        "document_tally",
        sa.Column("kind", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("day", "organization")),
        sa.Column("state", sa.Text()),
        sa.Column("is_hidden", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("documents", "amount", "without_sum")),
    )
    op.create_index("document_tally_by_kind", "document_tally", ["kind", "day"])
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
    for column in ("dt_item", "kt_item"):
        _partial(f"posting_by_{column}", "posting", [column, "day"], f"{column} IS NOT NULL")
    for column in ("dt_settlement", "kt_settlement"):
        _partial(f"posting_by_{column}", "posting", [column], f"{column} IS NOT NULL")
    _partial("posting_negative", "posting", ["document", "dt_settlement", "kt_settlement"], "amount < 0")
    _partial("document_line_by_item", "document_line", ["item", "document"], "item IS NOT NULL")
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
        "folded_posting",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("amount", "dt_quantity", "kt_quantity")),
    )
    op.create_table("hidden_document", sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False))
    op.create_table(
        "entity_use",
        *(sa.Column(name, sa.Integer(), primary_key=True, autoincrement=False) for name in ("entity", "organization")),
        sa.Column("day", sa.Integer(), nullable=False),
    )


def _create_rollups() -> None:
    few = {**dict.fromkeys(("article", "cash_item", "bank_account", "warehouse"), sa.Integer), "tax_payment": sa.Text}
    party = {"counterparty": sa.Integer, "contract": sa.Integer}
    for table, days, subconto in (("turnover", ["day"], few), ("payment_sum", ["day", "last_day"], few | party)):
        op.create_table(
            table,
            *(sa.Column(name, sa.Integer(), nullable=False) for name in ("organization", *days)),
            *(sa.Column(name, sa.Text(), nullable=False) for name in ("dt_account", "kt_account")),
            *(sa.Column(side + name, type_) for side in ("dt_", "kt_") for name, type_ in subconto.items()),
            sa.Column("amount", sa.BigInteger(), nullable=False),
            *([sa.Column("postings", sa.Integer(), nullable=False)] if table == "turnover" else []),
        )
        for name, own, other in (("debit", "dt_account", "kt_account"), ("credit", "kt_account", "dt_account")):
            rest = [other, "organization", "amount"] if table == "turnover" else []
            op.create_index(f"{table}_by_{name}", table, [own, "day", *rest])
    op.create_index("turnover_by_day", "turnover", ["day"])
    sums = ("debit_amount", "debit_quantity", "credit_amount", "credit_quantity")
    op.create_table(
        "side_sum",
        sa.Column("account", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("day", "organization")),
        *(sa.Column(name, sa.Integer()) for name in (*party, "item", "warehouse")),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in sums),
    )
    op.create_index("side_sum_by_account", "side_sum", ["account", "day"])
    flags = ("is_sale", "is_service", "has_amount", "has_cost", "is_priced", "is_return")
    op.create_table(
        "trade_sum",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("cut", "organization", "day", "last_day")),
        *(sa.Column(name, sa.Integer()) for name in ("document", *party, "item", "item_group", "warehouse", "article")),
        *(sa.Column(name, sa.Text()) for name in ("account", "vat_rate")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in flags),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("quantity", "gross", "vat", "cost")),
        sa.Column("loose", sa.Integer(), nullable=False),
    )
    ranked = ["counterparty", "organization", "has_amount", "gross", "vat", "cost"]
    op.create_index("trade_sum_by_cut", "trade_sum", ["cut", "is_sale", "day", *ranked])
    for table, columns in (
        ("payment_sum", ("dt_counterparty", "kt_counterparty")),
        ("trade_sum", ("counterparty", "item")),
    ):
        for column in columns:
            filled = sa.text(f"{column} IS NOT NULL")
            op.create_index(
                f"{table}_by_{column}", table, [column, "day"], sqlite_where=filled, postgresql_where=filled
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
