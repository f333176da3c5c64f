"""What a client of one OpenAPI description would miss in another. Schemas are matched by place, not by name."""


def losses(old, new):
    seen = set()

    def compare(before, after, place, is_request):
        if "$ref" in before and "$ref" in after:
            if (pair := (before["$ref"], after["$ref"], is_request)) in seen:
                return
            seen.add(pair)
        if "default" in before and is_request and before["default"] != after.get("default"):
            yield f"{place}: its default"
        before, after = _resolved(before, old), _resolved(after, new)
        if "anyOf" in before or "anyOf" in after:
            for option in before.get("anyOf", [before]):
                alike = [each for each in after.get("anyOf", [after]) if _kind(each, new) == _kind(option, old)]
                nearest = max(alike, key=lambda each: len(_names(each, new) & _names(option, old)), default=None)
                yield from compare(option, nearest, place, is_request) if nearest is not None else [f"{place}: a type"]
            return
        if before.get("type") != after.get("type"):
            yield f"{place}: its type"
        if _values(after):
            yield from (f"{place}: the value {each}" for each in _values(before) if each not in _values(after))
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from compare(field, after["properties"][name], f"{place}.{name}", is_request)
            else:
                yield f"{place}.{name}"
        if is_request:
            needed = set(after.get("required", ())) - set(before.get("required", ()))
            yield from (f"{place}.{name}: now required" for name in sorted(needed))
        for part in ("items", "additionalProperties", "propertyNames"):
            if isinstance(before.get(part), dict):
                yield from compare(before[part], after.get(part, {}), f"{place}[]", is_request)

    operations = _operations(new)
    for name, parts in _operations(old).items():
        for part, schema in parts.items():
            if part in operations.get(name, {}):
                yield from compare(schema, operations[name][part], f"{name} {part}", part.startswith("request"))
            else:
                yield f"{name} {part}"


def _operations(description):
    return {
        f"{method.upper()} {path}": dict(_parts(operation))
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    }


def _parts(operation):
    for each in operation["parameters"]:
        yield f"request {each['in']} {each['name']}", each["schema"]
    for name, body in {"request": operation.get("requestBody", {}), **operation["responses"]}.items():
        yield from ((f"{name} {type_}", each.get("schema", {})) for type_, each in body.get("content", {}).items())


def _resolved(schema, description):
    return description["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _kind(schema, description):
    return _resolved(schema, description).get("type")


def _names(schema, description):
    schema = _resolved(schema, description)
    return {*schema.get("properties", ()), *_values(schema)}


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])
