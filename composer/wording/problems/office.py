"""Why users could not be managed, or a backup made."""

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
    OfficeProblem.NOT_SQLITE: lambda: (
        "Данные хранятся в PostgreSQL: их копию делает программа pg_dump. Отдельно скопируйте папку данных Saldo."
    ),
    OfficeProblem.BACKUP_EXISTS: lambda file: f"Файл {file} уже есть, и он не тронут. Укажите другое имя или папку.",
    OfficeProblem.BACKUP_FAILED: lambda file: (
        f"Не удалось записать копию в {file}. Проверьте, что папка есть, доступна для записи и на диске есть место."
    ),
}
