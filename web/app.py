"""The Flask app: the chat page and the API over one assistant."""

import mimetypes
from functools import cache

from flask import Flask, render_template
from flask.json.provider import DefaultJSONProvider

from assistant.openapi import description
from assistant.service import Assistant
from assistant.settings import CONFIG_FILE
from assistant.wording import DEMO_EXAMPLES, EXAMPLES, periods_to_pin
from web import errors, guards
from web.api import create_api
from web.auth import asker, create_auth
from web.desk import create_desk_api
from web.results import create_results
from web.uploads import create_uploads


class _ReadableJSON(DefaultJSONProvider):
    ensure_ascii = False
    sort_keys = False


def create_app(assistant: Assistant) -> Flask:
    # The Windows registry often calls scripts text/plain, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.json = _ReadableJSON(app)
    app.config["MAX_CONTENT_LENGTH"] = assistant.settings.max_request_bytes
    app.register_blueprint(create_auth(assistant.gate, assistant.settings))
    app.after_request(guards.add_headers)
    errors.register(app)
    app.register_blueprint(create_api(assistant))
    app.register_blueprint(create_results(assistant))
    app.register_blueprint(create_uploads(assistant))
    app.register_blueprint(create_desk_api(lambda: assistant.desk(asker().access, asker().owner)))
    app.add_url_rule("/openapi.json", "openapi", cache(description))

    @app.get("/")
    def chat() -> str:
        config_file = assistant.settings.home / CONFIG_FILE
        books = assistant.holdings(asker().access)
        examples = (*EXAMPLES, *DEMO_EXAMPLES) if books and books.is_demo else EXAMPLES
        periods = periods_to_pin(assistant.settings.now().date())
        return render_template("chat.html", books=books, examples=examples, periods=periods, config_file=config_file)

    return app
