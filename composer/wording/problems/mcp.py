"""Why 1C could not be read through the MCP toolkit."""

from collections.abc import Callable

from composer import formats
from composer.wording.problems.onec import aside, onec_objects
from executors.problems.mcp import McpProblem

_FORM = "в форме обработки MCP Toolkit"

WORDING: dict[str, Callable[..., str]] = {
    McpProblem.NO_SDK: lambda: (
        "Для чтения через MCP не установлена библиотека mcp. Выполните в окружении Saldo команду "
        'pip install "mcp>=2.4,<3" или уберите настройку SALDO_MCP_URL.'
    ),
    McpProblem.BAD_URL: lambda: (
        "В настройке SALDO_MCP_URL неверный адрес. Укажите его целиком, например http://127.0.0.1:6003/mcp."
    ),
    McpProblem.BAD_CHANNEL: lambda: (
        "В настройке SALDO_MCP_URL неверное имя канала, и запрос мог бы попасть в чужую базу. После channel= пишут от "
        f"1 до 64 латинских букв, цифр, дефисов и подчёркиваний — так же, как {_FORM}."
    ),
    McpProblem.UNREACHABLE: lambda address, detail: (
        f"Нет связи с сервером MCP по адресу {address}{aside(detail)}. В 1С выберите «Файл» — «Открыть», откройте "
        "обработку MCP Toolkit, запустите в ней сервер и не закрывайте форму. Сверьте порт с настройкой SALDO_MCP_URL."
    ),
    McpProblem.NO_TOOLKIT: lambda address, detail: (
        f"Сервер {address} отвечает не так, как MCP Toolkit{aside(detail)}. Проверьте настройку SALDO_MCP_URL: адрес "
        "обычно оканчивается на :6003/mcp."
    ),
    McpProblem.WRONG_TOKEN: lambda: (
        f"Сервер MCP не принял токен. Укажите в настройке SALDO_MCP_TOKEN тот же, что {_FORM}."
    ),
    McpProblem.TIMEOUT: lambda: (
        "1С не ответила через MCP вовремя. Проверьте, что форма обработки MCP Toolkit открыта, подключена к тому же "
        "каналу и что окно 1С не занято долгой операцией."
    ),
    McpProblem.REFUSED: lambda detail: (
        f"1С не выполнила запрос{aside(detail)}. Проверьте, что обработка открыта в «1С:Бухгалтерии» редакции 3.0 и "
        "что у её пользователя есть право читать документы и проводки всех организаций."
    ),
    McpProblem.MALFORMED: lambda detail: (
        f"Ответ сервера MCP пришёл в неожиданном виде{aside(detail)}. Попробуйте выбрать {_FORM} формат ответа JSON."
    ),
    McpProblem.CUT: lambda limit: (
        f"Ответ сервера MCP достиг предела в {formats.number(limit)} строк и может быть неполным, поэтому не принят."
    ),
    McpProblem.MASKED: lambda: f"Сервер MCP заменяет названия метками. Отключите анонимизацию {_FORM}.",
    McpProblem.UNKNOWN_TYPE: lambda name: f"Через MCP Saldo не читает {onec_objects([name])}.",
    McpProblem.OTHER_BASE: lambda: (
        "Обработка MCP Toolkit открыта не в той базе 1С, из которой сделана копия. Откройте её в нужной базе или "
        "исправьте адрес и канал в настройке SALDO_MCP_URL."
    ),
}
