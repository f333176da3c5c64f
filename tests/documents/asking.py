from assistant.contracts import Request
from normalizer.contracts import Query
from tests.ledger import TODAY


def query(*filters, amount=None, between=(None, TODAY), order=None, **lookup):
    return Query(
        what="document",
        when={"start": between[0], "end": between[1]},
        filters=filters,
        thresholds=[{"op": "=", "value": amount}] if amount else [],
        order=order,
        lookup=lookup or None,
    )


def kinds(*codes):
    return {"dimension": "document_kind", "codes": codes}


def named(dimension, id_, exclude=False):
    return {"dimension": dimension, "ids": [id_], "exclude": exclude}


def ask(assistant, asked, *access):
    response = assistant.answer(Request(query=asked), *access)
    response.assistant_reply = response.assistant_reply.replace("\u00a0", " ")
    return response
