import json
import re

from assistant.openapi import PAGE
from web.app import create_app


def test_the_description_in_the_docs_is_the_one_served_and_names_every_route(assistant):
    app = create_app(assistant)
    served = app.test_client().get("/openapi.json").json
    assert served == json.loads(PAGE.read_text("utf-8")), "run: python -m assistant.openapi"
    routes = {
        (re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/api/", "/health"))
    }
    assert routes == {(path, method) for path, methods in served["paths"].items() for method in methods}
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(served))) <= set(
        served["components"]["schemas"]
    )
