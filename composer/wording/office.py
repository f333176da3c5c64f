"""The Russian of `saldo user`, `saldo backup`, `saldo prune` and `saldo move`."""

from collections.abc import Mapping

from composer import formats

USER = (
    "Кто может входить в Saldo и что каждому видно. Пока пользователей нет, чат открывается только на этом компьютере."
)
USER_ADD = "Добавить пользователя. Пароль вводится с клавиатуры или читается из стандартного ввода."
ORGANIZATION = "ОРГАНИЗАЦИЯ"
USER_ORG = "Показывать только эту организацию (название или ИНН); можно повторить. По умолчанию видны все."
USER_NO_PAYROLL = "Скрыть зарплату."
USER_IMPORT = "Разрешить загрузку файлов в учёт."
USER_LIST = "Показать пользователей и их права."
USER_REMOVE = "Удалить пользователя. Его входы и токены сразу перестают действовать."
USER_PASSWORD = "Сменить пароль. Все входы этого пользователя завершаются."
USER_TOKEN = "Выдать токен для API с правами пользователя."
USER_REVOKE = "Не выдавать новый токен, а отозвать все прежние."
PASSWORD_PROMPTS = ("Пароль", "Пароль ещё раз")
PASSWORD_CHANGED = "Пароль изменён, прежние входы завершены. Токены API продолжают действовать."
TOKEN_ISSUED = "Сохраните токен: больше он показан не будет. Передавайте его в заголовке Authorization: Bearer."
TOKENS_REVOKED = "Токены пользователя отозваны."
NO_USERS = "Пользователей нет: чат открывается без пароля и только на этом компьютере. Добавить: saldo user add ИМЯ"


def user_line(name: str, organizations: list[str] | None, payroll: bool, imports: bool) -> str:
    seen = "все организации" if organizations is None else f"только {', '.join(organizations)}"
    files = "может загружать файлы" if imports else "без загрузки файлов"
    return f"{name}: {seen}; зарплата {'видна' if payroll else 'скрыта'}; {files}"


def user_added(line: str) -> str:
    return f"Добавлен пользователь {line}.\nЧат открывается только по имени и паролю."


def user_removed(name: str, was_last: bool) -> str:
    return f"Пользователь «{name}» удалён." + (f"\n{NO_USERS}" if was_last else "")


BACKUP = (
    "Сохранить в архив то, что нельзя получить заново: пользователей, разговоры, журнал, настройки, свои слова и учёт, "
    "загруженный из файлов. Останавливать Saldo не нужно."
)
TARGET = "[ПАПКА_ИЛИ_ФАЙЛ]"
BACKUP_BOOKS = "Добавить и копию учёта из 1С."


def backed_up(file: str, names: list[str]) -> str:
    return (
        f"Копия сохранена в {file}: {', '.join(names)}.\nВ ней данные учёта и пароль к 1С, если он записан в "
        "настройках: храните её так же, как саму базу."
    )


PRUNE = "Удалить старые записи журнала вместе с оценками ответов. Останавливать Saldo не нужно."
PRUNE_DAYS = "Оставить записи за столько последних дней. Обязательный параметр."
PRUNE_CONVERSATIONS = "Удалить и разговоры, в которых с тех пор не было вопросов."


def pruned(turns: int, conversations: int | None) -> str:
    return f"Удалено записей журнала: {turns}" + ("." if conversations is None else f"; разговоров: {conversations}.")


MOVE = (
    "Перенести все данные из папки данных в пустую базу PostgreSQL и сверить их. Сначала остановите Saldo. АДРЕС имеет "
    "вид postgresql://пользователь:пароль@сервер/база; без него берётся настройка SALDO_DATABASE_URL."
)
MOVE_TARGET = "[АДРЕС]"
_MOVED = {
    "posting": "Проводки",
    "document": "Документы",
    "change": "Записи истории изменений",
    "user_account": "Пользователи",
    "conversation": "Разговоры",
    "turn": "Записи журнала вопросов",
    "feedback": "Оценки ответов",
    "dismissal": "Отметки «не ошибка»",
}


def moved(database: str, rows: Mapping[str, int]) -> str:
    counts = [f"  {name}: {formats.number(rows[table])}" for table, name in _MOVED.items() if rows.get(table)]
    return "\n".join([f"Данные перенесены в базу PostgreSQL «{database}» и сверены: расхождений нет.", *counts])


def after_move(folder: str, config_file: str | None) -> str:
    """With no file, the settings already name the new database."""
    step = "Можно запускать Saldo."
    if config_file:
        step = (
            f'Чтобы Saldo работал с новой базой, запишите её адрес в файл {config_file} строкой database_url = "адрес" '
            "(или в настройку SALDO_DATABASE_URL) и запустите Saldo заново."
        )
    return f"{step}\nПрежние файлы *.sqlite в папке {folder} не изменены. Когда всё заработает, их можно удалить."
