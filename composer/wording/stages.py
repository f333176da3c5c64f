"""The names of stages, shown while the user waits."""

TURN_STAGES = {"understanding": "Разбираю запрос", "retrieving": "Ищу данные", "composing": "Собираю ответ"}
LOAD_STAGES = {
    "connecting": "Подключаюсь к 1С",
    "catalogs": "Читаю справочники",
    "documents": "Читаю документы",
    "postings": "Читаю проводки",
    "reading_file": "Читаю файл",
    "generating": "Создаю демонстрационную компанию",
    "moving": "Переношу и сверяю данные",
    "saving": "Сохраняю копию",
}
