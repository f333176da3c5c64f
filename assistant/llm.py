"""An optional language model. It sees masked questions that the rules left unsettled, and may only propose a query."""

import json
import ssl
from contextlib import ExitStack
from time import perf_counter
from typing import Any

import httpx

from assistant import proposal
from assistant.contracts import ModelCall, ModelOutcome
from assistant.settings import Settings
from assistant.trace import milliseconds_since
from executors.sources.odata.address import is_loopback
from normalizer.assembly import Answerable
from normalizer.context import Context
from normalizer.contracts import Doubt, Fragment, Query, Reason, Understanding
from normalizer.contracts.fragment import PROPOSED
from normalizer.dialogue.screen import with_screen
from normalizer.lexicon.overlay import guards
from normalizer.masking import Masked, mask
from normalizer.terms import TIME
from normalizer.tokens import tokenize
from normalizer.understand import understand_query

_UNSETTLED = (Reason.UNKNOWN_WORDS, Reason.CLASH, Reason.NO_SUBJECT)
_ROUNDS = 2
_MOST_TOKENS = 400
_MOST_BYTES = 256 * 1024


class _Failed(Exception):
    """Says how, in words that hold neither the address nor the key."""


class Model:
    def __init__(self, settings: Settings, closing: ExitStack) -> None:
        assert settings.llm_url is not None
        url, key = httpx.URL(settings.llm_url.get_secret_value()), settings.llm_key.get_secret_value()
        self._url = url.copy_with(path=(url.path.rstrip("/") or "/v1") + "/chat/completions")
        self._name, self._seconds = settings.llm_model, settings.llm_timeout
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        client = httpx.Client(headers=headers, verify=ssl.create_default_context(), trust_env=not is_loopback(url.host))
        self._http = closing.enter_context(client)

    def consult(self, understanding: Understanding, context: Context) -> tuple[Understanding, list[ModelCall]]:
        """Puts proposals into the doubts. One time-out covers the whole message."""
        deadline = perf_counter() + self._seconds
        fragments, names, calls = [], dict(understanding.names), []
        for fragment in understanding.fragments:
            query, doubt = None, fragment.doubt
            if doubt and doubt.reason in _UNSETTLED:
                calls.append(ModelCall(fragment_id=fragment.fragment_id))
                if masked := _fit_to_send(fragment, understanding, context):
                    query = self._ask(masked, context, calls[-1], deadline)
            if doubt and query:
                names |= understand_query(query, context).names
                fragments.append(fragment.but(doubt=doubt.but(detail=PROPOSED, options=(query,))))
            else:
                fragments.append(fragment)
        return understanding.but(fragments=tuple(fragments), names=names), calls

    def _ask(self, masked: Masked, context: Context, call: ModelCall, deadline: float) -> Query | None:
        started, query = perf_counter(), None
        call.sent = proposal.question(masked)
        try:
            query = self._converse(masked, context, call, deadline)
            call.outcome = ModelOutcome.PROPOSED if query else ModelOutcome.NO_PROPOSAL
        except proposal.Rejected:
            call.outcome = ModelOutcome.REJECTED
        except (httpx.TimeoutException, TimeoutError):
            call.outcome = ModelOutcome.TIMED_OUT
        except (httpx.HTTPError, _Failed) as error:
            call.outcome = ModelOutcome.FAILED
            call.faults.append(str(error) if isinstance(error, _Failed) else type(error).__name__)
        call.milliseconds = milliseconds_since(started)
        return query

    def _converse(self, masked: Masked, context: Context, call: ModelCall, deadline: float) -> Query | None:
        messages = [{"role": "system", "content": proposal.instructions()}, {"role": "user", "content": call.sent}]
        form = {"name": "question", "strict": True, "schema": proposal.schema(masked)}
        body = {
            "model": self._name,
            "messages": messages,
            "temperature": 0,
            "max_tokens": _MOST_TOKENS,
            "response_format": {"type": "json_schema", "json_schema": form},
        }
        while True:
            call.rounds += 1
            answer = self._complete(body, deadline)
            try:
                query = proposal.restored(answer, masked, context)
            except proposal.Rejected as fault:
                call.faults.append(str(fault))
                if call.rounds == _ROUNDS:
                    raise
                messages += [
                    {"role": "assistant", "content": answer},
                    {"role": "user", "content": f"Rejected: {fault}."},
                ]
            else:
                return query and _on_screen(query, masked, context)

    def _complete(self, body: dict[str, Any], deadline: float) -> str:
        received = bytearray()
        with self._http.stream("POST", self._url, json=body, timeout=_left(deadline)) as response:
            if not response.is_success:
                raise _Failed(f"HTTP {response.status_code}")
            for chunk in response.iter_bytes():  # httpx times each read, not the whole answer
                _left(deadline)
                received += chunk
                if len(received) > _MOST_BYTES:
                    raise _Failed("the answer is too large")
        try:
            return str(json.loads(received)["choices"][0]["message"]["content"])
        except (ValueError, LookupError, TypeError):
            raise _Failed("not a chat completion") from None


def _fit_to_send(fragment: Fragment, understanding: Understanding, context: Context) -> Masked | None:
    """A guard's word anywhere in the message keeps all of it from the model."""
    said = " ".join([understanding.message, *(read for _, read in understanding.corrections)])
    return None if any(guards(tokenize(said))) else mask(fragment.text, context)


def _on_screen(query: Query, masked: Masked, context: Context) -> Query | None:
    is_dated = any(term.kind == TIME for term in masked.hidden.values())
    answer = with_screen(Answerable(query), is_dated, context)
    return None if isinstance(answer, Doubt) else answer.query


def _left(deadline: float) -> float:
    if (seconds := deadline - perf_counter()) <= 0:
        raise TimeoutError
    return seconds
