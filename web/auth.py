"""Logging in, and the one check that every request passes. A route is closed unless `PUBLIC` lists it."""

from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from assistant.gate import Asker, Gate
from assistant.problems import Refusal, RefusalCode
from assistant.settings import Settings
from assistant.users import Kind
from assistant.wording import refusal_text
from web import errors, guards

PUBLIC = frozenset({"static", "api.health", "openapi", "auth.login", "auth.logout"})
COOKIE = "saldo_login"


def asker() -> Asker:
    """Fails on a public route, which therefore cannot read the books as anyone."""
    current: Asker = g.asker
    return current


def create_auth(gate: Gate, settings: Settings) -> Blueprint:
    auth = Blueprint("auth", __name__)
    hosts = settings.host_names()

    def anyone() -> Asker:
        # Behind a proxy everyone comes from loopback, so a Saldo set up for an office never opens by itself.
        if hosts or settings.behind_https or not guards.is_loopback(request.remote_addr or ""):
            raise Refusal(RefusalCode.NO_USERS)
        return Asker()

    @auth.before_app_request
    def check() -> Response | None:
        guards.refuse_strangers(hosts)
        if request.endpoint in PUBLIC:
            return None
        try:
            g.asker = gate.admit(*_credential())
        except Refusal as refusal:
            if not gate.has_users():
                g.asker = anyone()
            elif refusal.code is RefusalCode.UNAUTHORIZED and request.endpoint == "chat":
                return _go("auth.login")
            else:
                raise
        return None

    @auth.app_context_processor
    def user_name() -> dict[str, str | None]:
        return {"user_name": asker().name if "asker" in g else None}

    @auth.route("/login", methods=["GET", "POST"])
    def login() -> Response:
        if not gate.has_users():
            return _go("chat")
        if request.method != "POST":
            return make_response(render_template("login.html"))
        name = request.form.get("name", "")
        try:
            secret = gate.log_in(name, request.form.get("password", ""), request.remote_addr or "")
        except Refusal as refusal:
            page = render_template("login.html", name=name, fault=refusal_text(refusal.code, refusal.params))
            return errors.with_status(make_response(page), refusal)
        gate.log_out(request.cookies.get(COOKIE, ""))
        response, seconds = _go("chat"), settings.login_days * 86400
        response.set_cookie(COOKIE, secret, seconds, secure=settings.behind_https, httponly=True, samesite="Lax")
        return response

    @auth.post("/logout")
    def logout() -> Response:
        gate.log_out(request.cookies.get(COOKIE, ""))
        response = _go("auth.login")
        response.delete_cookie(COOKIE, secure=settings.behind_https, httponly=True, samesite="Lax")
        return response

    return auth


def _credential() -> tuple[str, Kind]:
    given = request.authorization
    if given and given.type == "bearer":
        return given.token or "", Kind.TOKEN
    return request.cookies.get(COOKIE, ""), Kind.LOGIN


def _go(endpoint: str) -> Response:
    """What the page's address pins survives the login."""
    query = request.url.partition("?")[2]
    return redirect(url_for(endpoint) + (f"?{query}" if query else ""), 303)
