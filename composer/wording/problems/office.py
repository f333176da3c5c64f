"""Why users could not be managed, a backup made, or the data moved."""

from collections.abc import Callable

from executors.problems.office import OfficeProblem


def _no_organization(name: str, known: list[str]) -> str:
    if not known:
        return "Организаций ещё нет. Сначала загрузите учёт командой saldo sync или saldo import."
    return f"Не удалось выбрать одну организацию по «{name}». Укажите ИНН или название из списка: {'; '.join(known)}."


WORDING: dict[str, Callable[..., str]] = {
    OfficeProblem.NO_USER: lambda name: f"Пользователя «{name}» нет. Список выводит команда saldo user list.",
    OfficeProblem.BAD_NAME: lambda limit: f"В имени пользователя должно быть от 1 до {limit} печатных знаков.",
    OfficeProblem.NAME_TAKEN: lambda name: (
        f"Пользователь «{name}» уже есть. Чтобы изменить его права, удалите его и добавьте заново."
    ),
    OfficeProblem.SHORT_PASSWORD: lambda least: f"Пароль слишком короткий: нужно не меньше {least} знаков.",
    OfficeProblem.PASSWORDS_DIFFER: lambda: "Пароли не совпали, ничего не изменено. Повторите команду.",
    OfficeProblem.NO_ORGANIZATION: _no_organization,
    OfficeProblem.BACKUP_EXISTS: lambda file: f"Файл {file} уже есть, и он не тронут. Укажите другое имя или папку.",
    OfficeProblem.BACKUP_FAILED: lambda file: (
        f"Не удалось записать копию в {file}. Проверьте, что папка есть, доступна для записи и на диске есть место."
    ),
    OfficeProblem.NO_TARGET: lambda: (
        "Укажите, в какую базу PostgreSQL перенести данные: saldo move postgresql://пользователь:пароль@сервер/база. "
        "Вместо этого адрес можно записать в настройку SALDO_DATABASE_URL."
    ),
    OfficeProblem.NOTHING_TO_MOVE: lambda folder: (
        f"Переносить нечего: в папке {folder} нет данных Saldo. Проверьте настройку SALDO_HOME."
    ),
    OfficeProblem.TARGET_NOT_EMPTY: lambda table: (
        f"В этой базе PostgreSQL уже есть данные (таблица {table}), и затирать их нельзя. Ничего не перенесено. "
        "Создайте пустую базу и укажите её."
    ),
    OfficeProblem.MOVED_DIFFERS: lambda table: (
        f"Перенос отменён: копия не совпала с исходными данными (таблица {table}). Вероятно, они изменились во время "
        "переноса. Остановите Saldo и повторите команду. Исходные данные не тронуты, в PostgreSQL ничего не записано."
    ),
}
