"""What a figure can be filtered and grouped by."""

from enum import StrEnum

from normalizer.contracts.checks import Area


class Dimension(StrEnum):
    # Their values are ids of things in the books.
    ORGANIZATION = "organization"
    COUNTERPARTY = "counterparty"
    CONTRACT = "contract"
    ITEM = "item"
    ITEM_GROUP = "item_group"
    WAREHOUSE = "warehouse"
    ARTICLE = "article"  # cost items, and items of other income and expenses
    CASH_ITEM = "cash_item"
    BANK_ACCOUNT = "bank_account"
    PERSON = "person"
    ASSET = "asset"
    DOCUMENT = "document"
    # Their values are free codes: «60.01», «кг», «22».
    ACCOUNT = "account"
    CORR_ACCOUNT = "corr_account"
    UNIT = "unit"
    VAT_RATE = "vat_rate"
    # Their values are listed in CODES.
    PARTY_FORM = "party_form"
    PARTY_ROLE = "party_role"
    ITEM_KIND = "item_kind"
    MONEY_KIND = "money_kind"
    PURPOSE = "purpose"  # what money came or went for, told by the other side of the posting
    COST_KIND = "cost_kind"
    TAX = "tax"
    DOCUMENT_KIND = "document_kind"
    DOCUMENT_STATE = "document_state"
    AREA = "area"  # these two are of findings
    SEVERITY = "severity"
    # These only group.
    CHECK = "check"
    STEP = "step"  # where a deal's chain breaks
    AGE = "age"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


D = Dimension
TIME = frozenset({D.DAY, D.WEEK, D.MONTH, D.QUARTER, D.YEAR})
NAMED = frozenset(list(Dimension)[: list(Dimension).index(D.DOCUMENT) + 1])
FREE_CODED = frozenset({D.ACCOUNT, D.CORR_ACCOUNT, D.UNIT, D.VAT_RATE})

_CODES = {
    D.PARTY_FORM: "company sole_trader individual",
    D.PARTY_ROLE: "customer supplier",
    D.ITEM_KIND: "goods services",
    D.MONEY_KIND: "bank currency till deposit transit",  # bank: 51, 52 and 55 but deposits; currency: 52 alone
    D.PURPOSE: "customers suppliers taxes wages loans interest bank_fees accountable dividends other",
    D.COST_KIND: "production administrative selling other",  # 20, 23 and 25; 26; 44; 91.02
    D.TAX: "vat profit ndfl contributions simplified other",
    D.DOCUMENT_KIND: "sale retail_sale agent_report sale_return sale_correction purchase purchase_return "
    "purchase_correction bank_in bank_out cash_in cash_out invoice vat_invoice_out vat_invoice_in expense_report "
    "payroll debt_adjustment manual closing opening other",
    D.AREA: " ".join(Area),
    D.SEVERITY: "high medium low",
    D.DOCUMENT_STATE: "unposted deleted reversal",  # with no such filter, documents that are in force
}
CODES = {dimension: tuple(codes.split()) for dimension, codes in _CODES.items()}
