"""The contract's `webhooks`: the requests that the operator's receiver gets."""

from service.api.contract.json_schema import ANY_OBJECT, Components, Schema, summary_of
from service.api.routing import Tag
from service.operator.webhook_bodies import WEBHOOK_BODIES, WebhookBody

WEBHOOKS = Tag("Webhooks", "What managed tables post to `--webhook-url`, at least once each.")
_HEADERS = {
    "webhook-id": "The same for every repeat of one webhook.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "Check it with a Standard Webhooks library, and the raw body.",
}
_PARAMETERS = [
    {"name": name, "in": "header", "required": True, "description": about}
    | {"schema": {"type": "string"}}
    for name, about in _HEADERS.items()
]


def webhook_entries(schemas: Components) -> Schema:
    """Also adds the schema `Webhook`, which is any of their bodies."""
    bodies = {kind: schemas.named(kind) for kind in WEBHOOK_BODIES}
    about = "The body of a webhook. Acknowledge, and ignore, a `type` that you don't know."
    common = schemas.object(WebhookBody, False, {"data": ANY_OBJECT})
    schemas.open_union("Webhook", about, "type", bodies.values(), common)
    return {
        str(kind.__struct_config__.tag): {
            "post": {
                "operationId": f"receive{kind.__name__}",
                "tags": [WEBHOOKS.name],
                "summary": summary_of(kind),
                "security": [],
                "parameters": _PARAMETERS,
                "requestBody": {
                    "required": True,
                    "content": {"application/json": {"schema": body}},
                },
                "responses": {"204": {"description": "Any 2xx status acknowledges it."}},
            }
        }
        for kind, body in bodies.items()
    }
