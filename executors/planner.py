"""Choosing each fragment's route."""

from executors.contracts import NoRouteReason, Route, RouteStatus, Step
from normalizer.contracts import Fragment, Query, What

_ROUTES = {
    What.TRIAL_BALANCE: Route.BATCH_REFRESH_THEN_STORE,
    What.OVERVIEW: Route.BATCH_REFRESH_THEN_STORE,
    What.BRIDGE: Route.BATCH_REFRESH_THEN_STORE,
    What.CHANGES: Route.BATCH_REFRESH_THEN_STORE,
    What.DOCUMENT: Route.LIVE_MCP_DRILLDOWN,
    What.OBJECT: Route.LIVE_MCP_DRILLDOWN,
    What.CHECK: Route.STORE_FEATURE_RISK,
    What.CHAIN: Route.HYBRID_STORE_PLUS_LIVE,
}


def plan(fragment: Fragment) -> Step:
    if fragment.query is None:
        reason = NoRouteReason(fragment.execution_readiness.value)
        return Step(
            fragment_id=fragment.fragment_id, route=None, route_status=RouteStatus.NO_ROUTE, no_route_reason=reason
        )
    return Step(
        fragment_id=fragment.fragment_id, route=route_of(fragment.query.counted), route_status=RouteStatus.ROUTED
    )


def route_of(query: Query) -> Route:
    if query.what is What.MEASURE and (query.order or query.versus):
        return Route.BATCH_REFRESH_THEN_STORE
    return _ROUTES.get(query.what, Route.STORE_CANONICAL)
