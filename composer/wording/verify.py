"""How to check an answer in 1C: the report, its settings, and what to read in it."""

from collections.abc import Iterator

from composer import formats, labels, scope
from composer.contracts import Asked
from composer.wording import measures
from composer.wording import onec_reports as reports
from composer.wording.onec_reports import Way
from executors.contracts import Scope
from normalizer.contracts import (
    NAMED,
    TIME,
    Aggregate,
    Chain,
    Dimension,
    Instant,
    Measure,
    Period,
    Quantity,
    Query,
    Unit,
    What,
)

D = Dimension
_JOURNAL = "«Операции» → «Журнал операций»"
_SETTLEMENTS = "60 62 76"
_STATEMENT = Way(
    "«Продажи» → «Акты сверки расчётов», новый акт, кнопка «Заполнить» (записывать его не нужно)",
    "",
    "остатки на начало и конец и список документов, по каждой организации отдельно",
)
_OPEN_ITEMS = "колонку «Сальдо на конец периода» по каждому документу расчётов"
_BY_DOCUMENT = "контрагентам, договорам и документам расчётов"
_CHAINS = {
    Chain.EXPLAIN: Way(reports.BY_ACCOUNT, _SETTLEMENTS, _OPEN_ITEMS, _BY_DOCUMENT),
    Chain.HISTORY: _STATEMENT,
    Chain.GAP: _STATEMENT,
    Chain.DEAL: Way(_JOURNAL, "", "в самом документе «Ещё» → «Связанные документы», а проводки — по кнопке «Дт/Кт»"),
    Chain.UNPAID_SALES: Way(reports.BY_ACCOUNT, "62.01", f"{_OPEN_ITEMS}, дебет", _BY_DOCUMENT),
    Chain.UNPAID_PURCHASES: Way(reports.BY_ACCOUNT, "60.01", f"{_OPEN_ITEMS}, кредит", _BY_DOCUMENT),
    Chain.SET_OFFS: Way(
        reports.BY_ACCOUNT, _SETTLEMENTS, "контрагентов с сальдо и по дебету, и по кредиту", "контрагентам"
    ),
}
_KINDS = {
    What.TRIAL_BALANCE: Way(reports.TRIAL_BALANCE, "", "сальдо на начало, обороты и сальдо на конец"),
    What.ACCOUNT_CARD: Way(reports.CARD, "", "сальдо на начало, проводки и итоговую строку с оборотами и сальдо"),
    What.ACCOUNT_ANALYSIS: Way(reports.ANALYSIS, "", "обороты по каждому корреспондирующему счёту"),
    What.DOCUMENTS: Way(
        _JOURNAL, "", "документы нужного вида; счета на оплату есть только в своём списке в «Продажах»"
    ),
    What.DOCUMENT: Way(_JOURNAL, "", "документ с этим номером и датой; его проводки открывает кнопка «Дт/Кт»"),
    What.OBJECT: Way("«Справочники» → «Контрагенты», «Договоры» или «Номенклатура»", "", "карточку с этим названием"),
    What.OVERVIEW: Way(
        reports.TRIAL_BALANCE,
        "",
        "деньги на счетах 50–57, долги на 60 и 62, выручку на 90, прибыль на 99; спросите об одном показателе, "
        "и я назову точные колонки",
    ),
    What.CHANGES: Way(
        "«Администрирование» → «Обслуживание» → «Журнал регистрации»",
        "",
        "события «Данные» по названным документам: там видно, кто и когда их менял",
    ),
    What.CHECK: Way(
        reports.BY_ACCOUNT,
        "",
        "счёт, объект и документы, названные в замечании. Часть этих ошибок находит и «Отчёты» → «Экспресс-проверка», "
        "но правила у неё свои",
    ),
}
_OF_ONE_PARTY = Way(reports.SUBCONTO, "", "остатки и обороты на каждом счёте; вид субконто — «Контрагенты»")
_SET_IN_REPORTS = NAMED | {D.CORR_ACCOUNT, D.VAT_RATE}
_AGGREGATES = {
    Aggregate.COUNT: "Число получится, если сосчитать строки с ненулевой суммой.",
    Aggregate.AVERAGE: "Для среднего разделите итог на число {}.",
    Aggregate.SHARE: "Для доли разделите сумму на общий итог (без отбора, долю которого ищете) и умножьте на 100.",
}
_IF_IT_DIFFERS = {
    "base": "Если в 1С другая сумма, возможно, учёт меняли после загрузки: обновите копию командой saldo sync.",
    "journal": "Если в 1С другая сумма, возможно, учёт меняли после выгрузки журнала: загрузите его заново.",
    "demo": "Эта компания вымышленная, и базы 1С у неё нет; для ваших данных порядок тот же.",
}


def steps(asked: Asked, counted: Scope | None) -> list[str]:
    """Dates and organisations are those really counted, which may be fewer than were asked for."""
    query = asked.query
    ways = [_way_of(measure, query) for measure in query.measures] or [_way_of_kind(query)]
    instructions = [_instruction(way, query) for way in ways]
    if len(ways) > 1:
        titles = (formats.capitalized(measures.title(measure)) for measure in query.measures)
        instructions = [f"{title}. {text}" for title, text in zip(titles, instructions, strict=True)]
    lines = ["Как проверить в 1С:", *instructions]
    if query.what is not What.OBJECT:
        lines.append(formats.sentence(f"настройки: {'; '.join(_settings(asked, counted))}"))
    lines += _afterwards(asked, {way.report for way in ways})
    return [*lines, _IF_IT_DIFFERS.get(counted.source, _IF_IT_DIFFERS["journal"])] if counted else lines


def _way_of(measure: Measure, query: Query) -> Way:
    dimensions, words = _analytics(query), measures.WORDS[measure]
    if D.AGE in dimensions or any(each.of is Quantity.AGE for each in query.thresholds):
        return words.way_by_age or words.way
    is_split = dimensions or query.unit is not Unit.MONEY
    return words.way_by_party_or_item if is_split and words.way_by_party_or_item else words.way


def _way_of_kind(query: Query) -> Way:
    if query.what is What.CHAIN:
        return _CHAINS[query.chain]
    if query.what is What.OVERVIEW and query.filters_on(D.COUNTERPARTY):
        return _OF_ONE_PARTY
    if query.what is What.TRIAL_BALANCE and query.chosen_codes(D.ACCOUNT):
        return _KINDS[query.what]._replace(report=reports.BY_ACCOUNT)
    return _KINDS[query.what]


def _analytics(query: Query) -> set[Dimension]:
    used = {*query.group_by, *(each.dimension for each in query.filters), *filter(None, [query.per])}
    return used - {D.ORGANIZATION, D.ACCOUNT, *TIME}


def _instruction(way: Way, query: Query) -> str:
    accounts = way.accounts.split() or query.chosen_codes(D.ACCOUNT)
    which = f"по очереди для счетов {formats.listed(accounts)}" if accounts[1:] else f"счёт {''.join(accounts)}"
    expanded = f" Включите развёрнутое сальдо и группировку по {way.expanded_by}." if way.expanded_by else ""
    return f"Откройте {way.report}{f', {which}' if accounts else ''}.{expanded} Смотрите {way.read}."


def _settings(asked: Asked, counted: Scope | None) -> Iterator[str]:
    query = asked.query
    when = counted.when if counted else query.when
    if counted and query.what is What.CHAIN and query.chain in (Chain.UNPAID_SALES, Chain.UNPAID_PURCHASES):
        yield f"{_period(Instant(day=counted.data_to))}, а документы берите из периода вопроса"
    elif when:
        yield _period(when)
    if counted:
        names = formats.listed(formats.name(name) for name in counted.organizations.values() if name)
        several = len(counted.organizations) > 1
        yield f"организации {names}, итоги сложите" if several else f"организация {names or 'та, чей журнал загружен'}"
    own = tuple(
        each for each in query.filters if each.dimension in _SET_IN_REPORTS - {D.ORGANIZATION} and not each.among
    )
    if selection := scope.conditions(asked.about(query.but(filters=own, thresholds=()))):
        yield f"отбор {', '.join(selection)}"
    rows = dict.fromkeys([*query.group_by, *filter(None, [query.per])])
    if rows and query.what is not What.DOCUMENTS:
        yield f"группировка {labels.grouping(query.but(group_by=tuple(rows), filters=()))}"
    if query.unit is not Unit.MONEY:
        yield "в показателях включите «Количество»"


def _period(when: Period | Instant) -> str:
    if isinstance(when, Instant):
        return f"период, который кончается {formats.day(when.closing_day)}"
    start = f"с {formats.day(when.start)}" if when.start else "с начала учёта"
    return f"период {start} по {formats.day(when.end)}"


def _afterwards(asked: Asked, opened: set[str]) -> Iterator[str]:
    query = asked.query
    if reports.ANALYSIS in opened and query.measures and _analytics(query) & NAMED:
        yield f"Если у счёта нет такого субконто, откройте {reports.POSTINGS}: в нём отбор есть по обеим сторонам."
    by_hand = tuple(
        each
        for each in query.filters
        if each.among or (each.dimension not in _SET_IN_REPORTS and (each.dimension is not D.ACCOUNT or each.exclude))
    )
    if conditions := scope.conditions(asked.about(query.but(filters=by_hand))):
        yield formats.sentence(f"из строк отчёта оставьте нужные: {', '.join(conditions)}")
    if query.limit or query.order:
        yield formats.sentence(f"в ответе строки идут так: {scope.page(query)}")
    if sentence := _AGGREGATES.get(query.aggregate):
        yield sentence.format(measures.noun(query, query.per or D.DOCUMENT).of_many)
    if query.versus:
        yield f"Для сравнения сформируйте отчёт ещё раз: {_period(query.versus)}."
