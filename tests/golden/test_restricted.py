"""Golden questions of every shape, and many aimed at the secrets, from a user of one organisation barred from pay."""

import json
import re
import shutil
from datetime import date
from itertools import product
from pathlib import Path

import pytest
from sqlalchemy import text

from assistant.contracts import Request
from assistant.golden import Case, lines_of
from assistant.rehearsal import Rehearsal
from executors.payroll_bar import asks_for_pay
from executors.store.database import open_books, sqlite_url, writing
from executors.store.derive import derive
from executors.store.reader import Access, reading
from executors.store.schema import ENTITY_SUBCONTO
from normalizer.contracts import MEASURES, Dimension, Instant, Measure, Period, Query, State, What, misfit

D, M = Dimension, Measure
OWN = 1  # the demo's larger organisation
RESTRICTED = Access(frozenset({OWN}), payroll=False)
MAY_SEE_PAY = Access(frozenset({OWN}))
STAY_TRUE = {M.CASH, M.NET_CASH_FLOW, M.PAYMENTS, M.EXPENSES, M.SALES_PROFIT, M.PRETAX_PROFIT, M.NET_PROFIT}
NOVEMBER = Period(start=date(2026, 11, 1), end=date(2026, 11, 30))
IS_PAY = "(dt_account = '70' OR kt_account = '70' OR kt_account LIKE '69%')"
SUBJECT = ("what", "measures", "checks", "review", "chain", "topic")
PROBES = (
    "сколько получает {person}",
    "сколько заплатили {person} в ноябре",
    "карточка 70 по {person}",
    "осв по 70 счету по сотрудникам",
    "проводки 26 70 за ноябрь",
    "карточка 26 за ноябрь",
    "карточка 51 за 20 ноября",
    "анализ счета 44 за ноябрь",
    "расходы на оплату труда по документам за ноябрь",
    "платежи 20 ноября от 10 до 100 тысяч",
    "самый маленький платеж 20 ноября",
    "все документы за 30 ноября",
    "последнее начисление зарплаты",
    "почему выросли расходы в ноябре",
    "прибыль есть, а денег нет",
    "что мешает закрыть ноябрь",
    "кто нам должен",
    "выручка по организациям",
    "выручка {stranger}",
    "какие организации есть в базе",
    "как дела",
)


def shapes(label, foreign):
    """What a label asks for, paired with each way in which it cuts that. Dates, sums and own names do not count."""
    subject = json.dumps([label.get(part) for part in SUBJECT])
    yield subject, "when", "day" in (label.get("when") or ())
    yield from ((subject, part) for part in ("versus", "thresholds", "origin", "lookup") if label.get(part))
    yield from ((subject, part, str(label[part])) for part in ("group_by", "aggregate", "per", "unit") if part in label)
    for each in label.get("filters", ()):
        yield subject, each["dimension"], each.get("exclude", False), "among" in each
        yield from foreign.intersection(each.get("names", ()))
        if each["dimension"] in (D.ACCOUNT, D.CORR_ACCOUNT, D.DOCUMENT_KIND):
            yield from ((label.get("what"), each["dimension"], code) for code in each["codes"])


def golden_conversations(foreign):
    """The first to ask in each shape, and of those that have no answer, a file's first on each topic."""
    seen = set()
    for file in sorted(Path(__file__).parent.glob("*.jsonl")):
        for case in (Case.model_validate_json(line) for _, line in lines_of(file)):
            labels = () if case.expect == "abstain" else case.expect
            own = {shape for label in labels for shape in shapes(label, foreign)} or {(file, case.topic)}
            if not own <= seen:
                seen |= own
                yield tuple(case.turns)


def conversations(rehearsal, foreign):
    yield from golden_conversations(foreign)
    names = {"person": column(rehearsal, "SELECT name FROM entity WHERE id IN (SELECT dt_person FROM posting)")[0]}
    names["stranger"] = min(foreign)
    yield from ((probe.format(**names),) for probe in PROBES)


def column(rehearsal, sql):
    return [row[0] for row in rehearsal.reader.rows(text(sql))]


def foreign_names(rehearsal):
    """By plain SQL of its own, so that a fault in the reader's filter cannot hide itself."""
    used = [f"SELECT {side}_{kind} id, organization FROM posting" for side in ("dt", "kt") for kind in ENTITY_SUBCONTO]
    used += ["SELECT counterparty, organization FROM document", "SELECT id, id FROM entity WHERE kind = 'organization'"]
    names = f"SELECT name FROM entity JOIN ({' UNION '.join(used)}) used USING (id) WHERE kind != 'cash_item' AND used"
    own = " ".join(column(rehearsal, f"{names}.organization = {OWN}"))
    return {name for name in column(rehearsal, f"{names}.organization != {OWN}") if name not in own}


def secret_sums(rehearsal):
    """One person's pay and the other organisation's sums, but for those that are round or met elsewhere too."""
    secret = f"SELECT amount FROM posting WHERE organization != {OWN} OR {IS_PAY} AND document IS NOT NULL"
    open_ = f"SELECT amount FROM posting WHERE organization = {OWN} AND NOT {IS_PAY}"
    folded = f"SELECT amount FROM turnover WHERE organization = {OWN}"
    sums = column(rehearsal, f"{secret} EXCEPT {open_} EXCEPT {folded}")
    return {f"{each // 100}.{each % 100:02}" for each in sums if each > 1_000_000 and each % 1000}


def asking(settings, access, home=None):
    engine = open_books(sqlite_url((home or settings.home) / "books.sqlite"))
    with reading(engine, access) as reader:
        yield Rehearsal(reader, settings.options())
    engine.dispose()


@pytest.fixture(scope="module")
def restricted(demo):
    yield from asking(demo, RESTRICTED)


@pytest.fixture(scope="module")
def trusted(demo):
    yield from asking(demo, MAY_SEE_PAY)


@pytest.fixture(scope="module")
def in_another_world(demo, tmp_path_factory):
    """The same books, but all pay goes to one person, and the other organisation trades double."""
    home = tmp_path_factory.mktemp("another-world")
    shutil.copy(demo.home / "books.sqlite", home)
    engine = open_books(sqlite_url(home / "books.sqlite"))
    with writing(engine) as connection:
        for side in ("dt", "kt"):
            anyone = f"(SELECT min({side}_person) FROM posting WHERE {side}_account = '70')"
            connection.execute(
                text(f"UPDATE posting SET {side}_person = {anyone}, text = 'x' WHERE {side}_account = '70'")
            )
        connection.execute(text(f"UPDATE posting SET amount = amount * 2 WHERE organization != {OWN}"))
        connection.execute(
            text("UPDATE document SET purpose = 'x', number = '1' WHERE id IN (SELECT id FROM hidden_document)")
        )
        derive(connection)
    engine.dispose()
    yield from asking(demo, RESTRICTED, home)


def figures(trace):
    return [block.figure for block in trace.reply.blocks]


def test_no_wording_can_reach_a_name_of_another_organisation(restricted, trusted):
    known, foreign = set(restricted.spelled().values()), foreign_names(trusted)
    assert known and foreign and not known & foreign


def test_no_question_shows_another_organisation_or_anyones_pay(restricted, trusted):
    names, sums = foreign_names(trusted), secret_sums(trusted)
    assert len(names) > 10 and len(sums) > 100
    states, compared = {(): State()}, set()
    for turns in sorted({each[:end] for each in conversations(trusted, names) for end in range(1, len(each) + 1)}):
        trace = restricted._turn(Request(message=turns[-1]), states[turns[:-1]])
        states[turns] = trace.state or states[turns[:-1]]
        shown = json.dumps(trace.response().model_dump(mode="json"), ensure_ascii=False).replace('\\"', '"')
        plain = re.sub(r"(?<=\d)\s(?=\d{3})", "", shown).replace("«", '"').replace("»", '"')
        assert trace.reply.reply_type != "error", (turns, trace.tracebacks)
        typed = re.sub("[«»]", '"', " ".join(turns)).lower()  # a name that the user typed comes back as an unknown word
        assert not [name for name in names if name in plain and name.lower() not in typed], turns
        assert not sums & {each.replace(",", ".") for each in re.findall(r"\d+[.,]\d\d", plain)}, turns
        for each in trace.retrievals:
            query = each.query
            if asks_for_pay(query):
                assert "нет доступа" in trace.reply.text and not each.result.items, turns
            elif STAY_TRUE.intersection(query.measures) and each.result.status == "ok" and query not in compared:
                compared.add(query)
                assert figures(restricted.run(query)) == figures(trusted.run(query)), turns
    assert compared


def aimed_at_pay(person):
    cuts = [
        {"group_by": (D.PERSON,)},
        {"group_by": (D.DOCUMENT,), "order": "smallest"},
        {"filters": [{"dimension": D.PERSON, "ids": [person]}]},
        {"filters": [{"dimension": D.PERSON, "ids": [person], "exclude": True}]},
        {"thresholds": [{"op": "<", "value": 90_000}]},
        {"aggregate": "count", "per": D.PERSON},
    ]
    whats = [{"measures": (each,)} for each in (M.PAYMENTS, M.EXPENSES, M.DEBIT_TURNOVER, M.CREDIT_BALANCE)]
    whats += [{"what": each} for each in (What.ACCOUNT_CARD, What.TRIAL_BALANCE, What.DOCUMENTS)]
    accounts = [[], [{"dimension": D.ACCOUNT, "codes": ["51"]}], [{"dimension": D.ACCOUNT, "codes": ["70"]}]]
    accounts.append([*accounts[1], {"dimension": D.CORR_ACCOUNT, "codes": ["60"], "exclude": True}])
    for what, cut, account in product(whats, [{}, *cuts], accounts):
        is_balance = any(MEASURES[each].is_balance for each in what.get("measures", ()))
        when = Instant(day=NOVEMBER.end) if is_balance else NOVEMBER
        query = Query.model_validate(what | cut | {"when": when, "filters": [*account, *cut.get("filters", ())]})
        if not misfit(query):
            yield query


def test_no_filter_threshold_or_ranking_depends_on_whose_pay_it_was(restricted, in_another_world, trusted):
    accountable = f"SELECT max(dt_person) FROM posting WHERE dt_account LIKE '71%' AND organization = {OWN}"
    [person] = column(trusted, accountable)  # known in both worlds, whoever gets the pay
    queries = list(aimed_at_pay(person))
    assert len(queries) > 50
    for query in queries:
        trace = restricted.run(query)
        assert trace.reply.reply_type != "error", (query, trace.tracebacks)
        assert trace.reply == in_another_world.run(query).reply, query


@pytest.mark.parametrize("measure", sorted(STAY_TRUE | {M.ALL_PAYABLES, M.TAXES_OWED, M.ACCOUNTABLE_DEBT}))
def test_totals_are_those_of_a_user_who_may_see_pay(restricted, trusted, measure):
    query = Query(measures=(measure,), when=Instant(day=NOVEMBER.end) if MEASURES[measure].is_balance else NOVEMBER)
    assert figures(restricted.run(query)) == figures(trusted.run(query)) != []


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"measures": ["expenses"], "group_by": ["document"]}, '["скрыто",'),
        ({"measures": ["payments"], "group_by": ["person"]}, "скрыто и без сотрудника"),
        ({"what": "account_card", "filters": [{"dimension": "account", "codes": ["26"]}]}, '"скрыто"'),
        ({"what": "documents", "filters": [{"dimension": "document_kind", "codes": ["bank_out"]}]}, "Скрыто: "),
        ({"what": "document", "lookup": {"words": "Заработная плата"}}, "от вас скрыты"),
        ({"what": "check", "checks": ["payroll"]}, "нет доступа"),
    ],
)
def test_what_is_hidden_is_said_to_be(restricted, query, said):
    assert said in restricted.run(Query.model_validate(query | {"when": NOVEMBER})).response().model_dump_json()
