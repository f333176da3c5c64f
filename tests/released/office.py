"""An invented installation, made and used only through Saldo's commands and API.

Лиственница comes from 1C: it has sold for 1 000 without VAT, and Ольха owes it 519,90. Its customer Вяз has overpaid by
300 and Граб by 40. Верба comes from a journal, and has sold for 2 500,50.
"""

import io
import os
import sys
from contextlib import contextmanager, redirect_stdout
from unittest.mock import patch

from assistant.service import Assistant
from assistant.settings import load_settings
from tests.fakes import onec
from tests.fakes.onec_books import trading_books
from web.app import create_app
from web.cli import saldo

TODAY = "2026-12-25"
PASSWORD = "выдуманный пароль"
MESSAGE = "/api/assistant/message"
STATEMENT = """1CClientBankExchange
ВерсияФормата=1.03
ДатаНачала=01.01.2026
ДатаКонца=20.01.2026
СекцияРасчСчет
ДатаНачала=01.01.2026
ДатаКонца=20.01.2026
РасчСчет=40702810000000000017
НачальныйОстаток=0.00
ВсегоПоступило=1100.00
ВсегоСписано=0.00
КонечныйОстаток=1100.00
КонецРасчСчет
СекцияДокумент=Платежное поручение
Номер=3
Дата=20.01.2026
Сумма=1100.00
Плательщик=ООО "Ясень"
ПолучательСчет=40702810000000000017
ДатаПоступило=20.01.2026
КонецДокумента
КонецФайла
"""


def run(*arguments, typed=""):
    """The exit code, and what was printed."""
    with redirect_stdout(io.StringIO()) as printed, patch.object(sys, "stdin", io.StringIO(typed)):
        code = saldo.run([str(each) for each in arguments])
    return code, printed.getvalue().replace("\u00a0", " ")


def sync():
    """The address is given for this once, so that nothing else ever looks for 1C."""
    books = trading_books()
    for name, overpaid in (("Вяз ООО", 300), ("Граб ООО", 40)):
        party = books.add("Catalog_Контрагенты", name)
        contract = books.add("Catalog_ДоговорыКонтрагентов", f"Договор с {name}", Owner_Key=party[0])
        books.post("2026-11-20", "51", ("62.01", party, contract), overpaid)
    with onec.serving(books) as server:
        login = {"SALDO_ONEC_URL": server.url, "SALDO_ONEC_USER": onec.USER, "SALDO_ONEC_PASSWORD": onec.PASSWORD}
        with patch.dict(os.environ, login):
            return run("sync")


@contextmanager
def logged_in(name):
    with Assistant(load_settings()) as assistant:
        client = create_app(assistant).test_client()
        assert client.post("/login", data={"name": name, "password": PASSWORD}).status_code == 303
        yield client
