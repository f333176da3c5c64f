from threading import Event
from types import SimpleNamespace

import pytest

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources import care
from executors.sources.live import Live, LiveSource


def attempts(retries, code):
    made = []

    def request():
        made.append(code)
        raise Problem(code)

    with pytest.raises(Problem):
        retries.run(request)
    return len(made)


def test_only_what_may_pass_is_retried_and_a_silent_server_is_left_alone(monkeypatch):
    pauses = []
    monkeypatch.setattr(care.time, "sleep", pauses.append)
    assert attempts(care.Retries((1, 3)), OnecProblem.WRONG_LOGIN) == 1
    assert attempts(care.Retries((1, 3)), OnecProblem.SERVER_ERROR) == 3 and pauses == [1, 3]
    retries = care.Retries((1, 3))
    assert [attempts(retries, OnecProblem.TIMEOUT) for _ in range(6)] == [1, 1, 1, 1, 0, 0]


def test_after_one_vain_wait_nobody_waits_until_1c_answers_again():
    source, back, answered, asked = LiveSource(SimpleNamespace(is_mcp=False)), Event(), Event(), []
    ended = source.breaker.ended
    source.breaker.ended = lambda succeeded: (ended(succeeded), answered.set())

    def ask(_):
        asked.append(1)
        return back.wait(60)

    for seconds in (0.01, 3600):
        with pytest.raises(Problem):
            Live(source, seconds).read(ask)
    back.set()
    assert answered.wait(60) and asked == [1]
    assert Live(source, 60).read(ask) is True
