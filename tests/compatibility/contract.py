"""Changes to an OpenAPI document that would break a client written for an earlier one."""

from tests.compatibility.schemas import Comparison, resolved

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch")


def breaking_changes(old, new):
    return sorted(set(_Documents(old, new).breaks()))


def _operations(document):
    return {
        f"{method.upper()} {path}": item[method]
        | {
            "parameters": item.get("parameters", []) + item[method].get("parameters", []),
            "security": item[method].get("security", document.get("security")) or [{}],
        }
        for path, item in document["paths"].items()
        for method in _METHODS
        if method in item
    }


def _parameters(document, operation):
    parameters = (resolved(document, each) for each in operation["parameters"])
    return {f"{each['in']} parameter {each['name']}": each for each in parameters}


class _Documents:
    def __init__(self, old, new):
        self._old, self._new = old, new
        self._requests = Comparison(old, new, is_request=True)
        self._replies = Comparison(old, new, is_request=False)

    def breaks(self):
        operations = _operations(self._new)
        for where, old in _operations(self._old).items():
            if (new := operations.get(where)) is None:
                yield f"{where}: was removed"
                continue
            if old.get("operationId") != new.get("operationId"):
                yield f"{where}: its operationId changed"
            if any(way not in new["security"] for way in old["security"]):
                yield f"{where}: a way to authenticate was removed"
            yield from self._parameters(old, new, where)
            yield from self._body(old, new, where)
            for status, reply in old["responses"].items():
                yield from self._reply(reply, new["responses"].get(status), f"{where} {status}")

    def _parameters(self, old, new, where):
        olds, news = _parameters(self._old, old), _parameters(self._new, new)
        for name, parameter in olds.items():
            if name in news:
                place = f"{where} {name}"
                yield from self._requests.breaks(parameter["schema"], news[name]["schema"], place)
            else:
                yield f"{where} {name}: was removed"
        for name, parameter in news.items():
            if parameter.get("required") and not olds.get(name, {}).get("required"):
                yield f"{where} {name}: is now required"

    def _body(self, old, new, where):
        old = resolved(self._old, old.get("requestBody", {}))
        new = resolved(self._new, new.get("requestBody", {}))
        if new.get("required") and not old.get("required"):
            yield f"{where} body: is now required"
        yield from _content(self._requests, old, new, f"{where} body")

    def _reply(self, old, new, where):
        if new is None:
            yield f"{where}: was removed"
            return
        old, new = resolved(self._old, old), resolved(self._new, new)
        for code in set(old.get("x-codes", ())) - set(new.get("x-codes", ())):
            yield f"{where}: the code {code} was removed"
        for name, header in old.get("headers", {}).items():
            if name in new.get("headers", {}):
                before = resolved(self._old, header)["schema"]
                after = resolved(self._new, new["headers"][name])["schema"]
                yield from self._replies.breaks(before, after, f"{where} header {name}")
            else:
                yield f"{where} header {name}: was removed"
        yield from _content(self._replies, old, new, where)


def _content(comparison, old, new, where):
    for media_type, content in old.get("content", {}).items():
        if media_type in new.get("content", {}):
            before, after = content.get("schema", {}), new["content"][media_type].get("schema", {})
            # Every stream is text, so that promised nothing. A schema of its messages does.
            if media_type != "text/event-stream" or before.get("type") != "string":
                yield from comparison.breaks(before, after, where)
        else:
            yield f"{where}: {media_type} was removed"
