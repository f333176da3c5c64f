"""A comparison, grouping, order, count or threshold asked of findings or of a chain is honoured, or named as unfit."""

import pytest

from composer.wording.doubts import word_doubt
from tests.normalizer.asking import dates, meaning, only, table

STORY = "Завтра приезжает аудитор, а я в учёте ещё не разбиралась после отпуска. "

COMPARED = f"""
Что изменилось в хвостах по сравнению с 30 июня? -> check @18.11 vs @30.06 review:tails
хвостов стало больше, чем на 30 июня? -> check @18.11 vs @30.06 review:tails
выросли ли хвосты? -> check @18.11 vs ^01.01 review:tails
как изменилась краснота за квартал -> check @18.11 vs ^01.10 review:red
какие хвосты исправили с 30 июня -> check @18.11 vs @30.06 review:tails
ошибки по организациям / стало больше? -> check @18.11 vs ^01.01 by:organization review:broad
дебиторка / выросла? -> receivables @18.11 vs ^01.01
хвосты год назад -> check @18.11.25 review:tails
{STORY}Покажи хвосты по сравнению с 30 июня. -> check @18.11 vs @30.06 review:tails
"""
GROUPED = """
Разрывы цепочек по шагам -> check @18.11 by:step review:breaks
сколько разрывов на каждом шаге -> check @18.11 by:step review:breaks
ошибки по видам -> check @18.11 by:check review:broad
сгруппируй ошибки по важности -> check @18.11 by:severity review:broad
все ошибки по организациям -> check @18.11 by:organization review:broad
хвосты / по договорам -> check @18.11 by:contract review:tails
минусы в разрезе складов -> check negative_stock @18.11 by:warehouse
у кого больше всего хвостов -> check @18.11 by:counterparty review:tails order:largest
где больше хвостов, у поставщиков или у покупателей -> check @18.11 by:party_role review:tails order:largest
"""
ORDERED = f"""
три самых мелких хвоста -> check @18.11 review:tails order:smallest limit:3
самые старые ошибки -> check @18.11 review:broad order:earliest
ошибки / самые старые -> check @18.11 review:broad order:earliest
последние три ошибки -> check @18.11 review:broad order:latest limit:3
отсортируй ошибки по дате -> check @18.11 review:broad order:earliest
топ-3 поставщика по хвостам -> check @18.11 party_role=supplier by:counterparty review:tails order:largest limit:3
топ-3 взаимозачёта -> chain @18.11 chain:set_offs limit:3
назови пять хвостов -> check @18.11 review:tails limit:5
{STORY}Назови пять самых серьёзных ошибок в учёте. -> check @18.11 review:broad limit:5
{STORY}Назови пять покупателей, которые нам должны. -> receivables @18.11 by:counterparty order:largest limit:5
хвосты старше полугода -> check @18.11 age>180/document review:tails
ошибки низкой важности -> check @18.11 severity=low review:broad
"""
ONLY_DESCRIBED = """
остаток на складе упал ниже нуля? -> check negative_stock @18.11
хвосты по поставщикам -> check @18.11 party_role=supplier review:tails
минусы по складам -> check negative_stock @18.11
найди два одинаковых платежа -> check duplicate_payment @18.11
не заведён ли один контрагент в справочнике дважды -> check duplicate_counterparty @18.11
почему Зарница нам должна, по договорам -> chain @18.11 zarnitsa
"""
UNFIT = f"""
хвосты по месяцам -> по месяцам
проверь НДС помесячно -> помесячно
{STORY}Покажи хвосты по месяцам. -> по месяцам
в каком месяце больше всего ошибок -> в каком месяце
динамика хвостов -> динамика
хвосты по статьям -> по статьям
ошибки в разрезе причин -> в разрезе причин
хвосты по организациям и контрагентам -> контрагентам
ошибки / сколько в среднем -> в среднем
у кого хвостов больше двух -> больше двух
новые ошибки -> новые
ошибки выше средней важности -> выше средней важности
ошибки высокой и средней важности -> высокой и средней важности
самые старые хвосты по важности -> по важности
сколько хвостов в разрезе контрагентов и договоров -> договоров
пять самых крупных неоплаченных реализаций -> пять самых крупных
неоплаченные реализации / по месяцам -> по месяцам
история расчётов с Зарницей по договорам -> по договорам
что не так с Зарницей по сравнению с 30 июня -> по сравнению
"""


@pytest.mark.parametrize(
    ("conversation", "expected"), table(COMPARED) + table(GROUPED) + table(ORDERED) + table(ONLY_DESCRIBED)
)
def test_meaning(conversation, expected):
    assert meaning(conversation) == expected


@pytest.mark.parametrize(("conversation", "condition"), table(UNFIT))
def test_what_cannot_be_honoured_is_named_and_the_plain_answer_offered(conversation, condition):
    doubt = only(conversation).doubt
    assert word_doubt(doubt).lead.startswith(f"Условие «{condition}»")
    assert [each.what in ("check", "chain") for each in doubt.options] == [True]


def test_new_findings_are_those_that_arose_in_the_period():
    assert dates(only("какие ошибки появились в октябре").query.origin) == "01.10-31.10"
    assert dates(only("какие ошибки появились вчера").query.origin) == "17.11-17.11"
    assert dates(only("новые хвосты за октябрь / а за май?").query.origin) == "01.05-31.05"
