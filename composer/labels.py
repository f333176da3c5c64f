"""Any query in a few words, for a button or for saying what was understood."""

from collections import Counter
from collections.abc import Iterable, Mapping

from composer import formats, periods, scope
from composer.contracts import Asked, Choice
from composer.wording import measures, reviews
from composer.wording.chain_titles import chain_title
from composer.wording.dimensions import value_text
from composer.wording.documents import sought
from executors.contracts import DocumentRef
from normalizer.contracts import TIME, Aggregate, Dimension, Measure, Query, Topic, Unit, What

_TITLES = {
    What.TRIAL_BALANCE: "ОСВ",
    What.ACCOUNT_CARD: "карточка",
    What.ACCOUNT_ANALYSIS: "анализ оборотов",
    What.DOCUMENTS: "документы",
    What.OVERVIEW: "обзор",
    What.CHANGES: "изменения в документах",
}
_TOPICS = {
    Topic.HELP: "что умеет Saldo",
    Topic.GREETING: "приветствие",
    Topic.THANKS: "благодарность",
    Topic.COVERAGE: "какие данные загружены",
    Topic.LAST_BANK_ENTRY: "последняя операция по банку",
    Topic.LAST_CLOSED_MONTH: "последний закрытый месяц",
    Topic.DEFINITION: "как считается:",
    Topic.VERIFY: "как проверить в 1С",
}
_UNITS = {Unit.MONEY: "", Unit.QUANTITY: "в количестве", Unit.BOTH: "в рублях и количестве"}
VAT = {None: "", True: "с НДС", False: "без НДС"}


def label(query: Query, names: Mapping[int, str], documents: Mapping[int, DocumentRef] | None = None) -> str:
    """Every part of the query shows, so that different options read differently."""
    if query.subject:
        subject = formats.uncapitalized(label(query.subject, names, documents))
        return formats.capitalized(f"{_TOPICS[Topic.VERIFY]}: {subject}")
    if sought.is_about_one(query):
        return sought.label(query, names, documents or {})
    title, rest = _title(query)
    subject = scope.described(
        formats.spaced(title, VAT[query.with_vat], _UNITS[query.unit]), Asked(rest, names), query.when
    )
    parts = [formats.spaced(subject, grouping(query)) + versus(query), _aggregate(query), scope.page(query)]
    return formats.capitalized(", ".join(part for part in parts if part))


def choices(
    queries: Iterable[Query], names: Mapping[int, str], documents: Mapping[int, DocumentRef] | None = None
) -> list[Choice]:
    """Each query once. Entries that the books name alike are told apart by a number."""
    labelled = [(label(query, names, documents), query) for query in dict.fromkeys(queries)]
    totals = Counter(text for text, _ in labelled)
    seen: Counter[str] = Counter()
    result = []
    for text, query in labelled:
        seen[text] += 1
        result.append(Choice(label=f"{text} (вариант {seen[text]})" if totals[text] > 1 else text, query=query))
    return result


def grouping(query: Query) -> str:
    """«по покупателям и месяцам», or «в разрезе покупателей» where filters have already said «по»."""
    nouns = [measures.noun(query, dimension) for dimension in query.group_by]
    if nouns and query.filters and Dimension.AGE not in query.group_by:
        return f"в разрезе {formats.listed(noun.of_many for noun in nouns)}"
    return f"по {formats.listed(noun.by_many for noun in nouns)}" if nouns else ""


def versus(query: Query) -> str:
    return f" в сравнении с данными {periods.phrase(query.versus)}" if query.versus else ""


def average(query: Query, per: Dimension) -> str:
    return f"в среднем {'за' if per in TIME else 'на'} {measures.noun(query, per).per_one}"


def _title(query: Query) -> tuple[str, Query]:
    """The title, and the query without the filter that the title has said."""
    titles = formats.listed(measures.WORDS[measure].title for measure in query.measures)
    if query.what is What.MEASURE:
        alone = len(query.measures) == 1
        return titles if alone else measures.PARTY_SLOT.sub(r"\1", titles), query
    if query.what is What.BRIDGE:
        if set(query.measures) == {Measure.NET_PROFIT, Measure.CASH}:
            return "от прибыли к деньгам", query
        return f"{'причины изменения' if query.versus else 'из чего складывается'}: {titles}", query
    if query.what is What.ABOUT:
        return formats.spaced(_TOPICS[query.topic or Topic.HELP], titles), query
    if query.what is What.CHAIN:
        return chain_title(query), query
    if query.what is What.CHECK:
        return reviews.review_title(query), query
    kinds = next((each for each in query.filters_on(Dimension.DOCUMENT_KIND) if not each.exclude), None)
    if kinds:
        title = formats.listed(value_text(Dimension.DOCUMENT_KIND, code) for code in kinds.codes)
        return title, query.but(filters=tuple(each for each in query.filters if each is not kinds))
    return _TITLES[query.what], query


def _aggregate(query: Query) -> str:
    per = query.per or Dimension.DOCUMENT
    match query.aggregate:
        case Aggregate.COUNT:
            return f"число {measures.noun(query, per).of_many}"
        case Aggregate.AVERAGE:
            return average(query, per)
        case Aggregate.SHARE:
            return f"доля в итоге по всем {measures.noun(query, per).by_many}" if query.per else "доли в итоге"
    return ""
