"""Documents as far as a journal shows them: a caption, the postings that it made and the sides that name it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

from executors.sources.files.captions import Caption
from executors.store import accounts
from executors.store.accounts import SETTLEMENTS, within
from executors.store.records import Document, DocumentKind, Posting, Side

_BANK = ("51", "52", "55")
_SALES = (DocumentKind.SALE, DocumentKind.RETAIL_SALE, DocumentKind.AGENT_REPORT)
# The kinds whose sum is all that they post to one side of these accounts.
_DEBITED: dict[DocumentKind, tuple[str, ...]] = {DocumentKind.BANK_IN: _BANK, DocumentKind.CASH_IN: ("50",)}
_CREDITED: dict[DocumentKind, tuple[str, ...]] = {
    DocumentKind.BANK_OUT: _BANK,
    DocumentKind.CASH_OUT: ("50",),
    DocumentKind.EXPENSE_REPORT: ("71",),
}


def describe_documents(
    captions: Mapping[str, Caption], postings: Sequence[Posting], organization: str
) -> Iterator[Document]:
    made: dict[str | None, list[Posting]] = defaultdict(list)
    naming: dict[str | None, list[Side]] = defaultdict(list)
    for posting in postings:
        made[posting.document].append(posting)
        for side in (posting.debit, posting.credit):
            if side and side.settlement:
                naming[side.settlement].append(side)
    for key, caption in captions.items():
        own = made.get(key, [])
        own_sides = _sides(own)
        sides = own_sides or naming[key]
        counterparty = _common(sides, "counterparty")
        amount, vat = _sums(caption.kind, [posting for posting in own if not _is_revaluation(posting)])
        yield Document(
            key,
            *caption,
            organization,
            counterparty=counterparty,
            contract=_common(sides, "contract") if counterparty else None,
            warehouse=_common(own_sides, "warehouse"),
            person=_common(own_sides, "person"),
            amount=amount,
            vat=vat,
            purpose=own[0].text or None if own and caption.kind is DocumentKind.MANUAL else None,
        )


def _sides(postings: Iterable[Posting]) -> list[Side]:
    return [side for posting in postings for side in (posting.debit, posting.credit) if side]


def _common(sides: Iterable[Side], field: str) -> str | None:
    values: set[str] = set(map(attrgetter(field), sides)) - {None}
    return values.pop() if len(values) == 1 else None


def _is_revaluation(posting: Posting) -> bool:
    debit, credit = posting.debit, posting.credit
    return _is_of_rates(debit.article if debit else None, credit.article if credit else None)


@lru_cache(maxsize=1000)
def _is_of_rates(*articles: str | None) -> bool:
    return any("курсов" in article.casefold() for article in articles if article)


def _sums(kind: DocumentKind, postings: Sequence[Posting]) -> tuple[int | None, int | None]:
    """The document's sum with VAT, and that VAT, where its postings give them."""

    def posted(debit: Sequence[str] = (), credit: Sequence[str] = ()) -> int:
        return sum(
            each.amount
            for each in postings
            if each.debit and each.credit
            if not debit or within(each.debit.account, *debit)
            if not credit or within(each.credit.account, *credit)
        )

    amount, vat = 0, None
    if kind in _SALES or kind is DocumentKind.SALE_RETURN:
        sign = -1 if kind is DocumentKind.SALE_RETURN else 1
        amount = sign * (posted(credit=accounts.SALES) + posted(SETTLEMENTS, ["91.01"]))
        vat = sign * (posted(accounts.SALES_VAT) + posted(["91.02"], ["68.02"]))
    elif kind is DocumentKind.PURCHASE:
        # VAT that is not deducted goes into the cost, so no posting to 19 does not mean no VAT.
        vat = posted(accounts.INPUT_VAT, SETTLEMENTS) or None
        amount = posted([*accounts.PURCHASED, "15", "91.02"], SETTLEMENTS) + (vat or 0)
    elif kind is DocumentKind.PURCHASE_RETURN:
        amount = posted(SETTLEMENTS, [*accounts.PURCHASED, "68.02"])
    elif kind in _DEBITED or kind in _CREDITED:
        amount = posted(_DEBITED.get(kind, ()), _CREDITED.get(kind, ()))
    return (amount, vat) if amount > 0 else (None, None)
