"""The reply of the mode `decomposition`."""

from collections.abc import Sequence

from composer import formats
from composer.contracts import Reply, ReplyType, Worded
from composer.parts import Part, cited_words, doubted, label_of
from composer.reply import reply_of
from composer.wording import assumptions
from executors.contracts import Route, Step
from normalizer.contracts import Understanding

WAYS = {
    Route.STORE_CANONICAL: "Ответ будет взят из загруженных данных учёта.",
    Route.BATCH_REFRESH_THEN_STORE: "Будет построен сводный расчёт по загруженным данным учёта.",
    Route.STORE_FEATURE_RISK: "Загруженные данные учёта будут проверены по правилам поиска ошибок.",
    Route.HYBRID_STORE_PLUS_LIVE: "Будут прослежены связи между документами, оплатами и проводками.",
    Route.LIVE_MCP_DRILLDOWN: "Документ будет прочитан в 1С, а без подключения — в загруженных данных.",
}


def decomposition(understanding: Understanding, steps: Sequence[Step]) -> Reply:
    """How each fragment was understood and would be looked up. It has read no figures."""
    routes = {step.fragment_id: step.route for step in steps}
    parts = []
    for fragment in understanding.fragments:
        route = routes.get(fragment.fragment_id)
        if fragment.query and route:
            lead = formats.sentence(f"понято так: {label_of(fragment.query, understanding)}")
            worded = Worded(lead, [" ".join(assumptions.assumed(fragment)), WAYS[route]])
            parts.append(Part(fragment, ReplyType.FACTUAL, worded, [fragment.query, *fragment.alternatives]))
        else:
            parts.append(doubted(fragment, understanding))
    count = formats.counted(len(parts), "часть", "части", "частей")
    paragraphs = [f"Разбор без расчёта: в сообщении {count}."]
    for place, part in enumerate(parts, 1):
        paragraphs.append(
            formats.lines(
                f"{place}. {cited_words(part.fragment, understanding)}", part.worded.lead, *part.worded.details
            )
        )
    background = formats.listed(map(formats.quoted, understanding.set_aside))
    paragraphs.append(
        formats.lines(
            background and f"Принято как пояснение: {background}.", *assumptions.corrected(understanding.corrections)
        )
    )
    return reply_of("\n\n".join(filter(None, paragraphs)), parts, understanding)
