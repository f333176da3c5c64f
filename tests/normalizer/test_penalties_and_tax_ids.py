import pytest

from tests.normalizer.asking import meaning


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("пени и штрафы за май", "tax_penalties 01.05-31.05"),
        ("сколько начислили пеней по НДС за май", "tax_penalties 01.05-31.05 tax=vat"),
        ("контрагенты без ИНН", "check bad_tax_id @18.11"),
        ("у каких поставщиков неверный ИНН", "check bad_tax_id @18.11"),
        ("проверь дубли по ИНН", "check duplicate_counterparty @18.11"),
    ],
)
def test_read(message, expected):
    assert meaning(message) == expected


@pytest.mark.parametrize(
    "message",
    [
        "сколько заплатили пеней",
        "штрафы от покупателей",
        "только пени за май",
        "НДС с пенями",
        "начисленные налоги с пенями",
        "какой штраф за НДС",
        "контрагенты без КПП",
        "продажи покупателям без ИНН",
        "сколько должны контрагенты без ИНН",
    ],
)
def test_a_neighbouring_question_is_asked_back(message):
    assert meaning(message).startswith("?")
