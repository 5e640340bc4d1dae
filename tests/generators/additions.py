"""Replies as a later release might send them: one for each kind of addition.

Each new type and game begins with `new`, and each new field is called NEW_FIELD.
"""

from copy import deepcopy

from service.tables.viewing.views import EventHeader

NEW_FIELD = "new_field"


def additions(replies):
    """From real replies. Gives each kind's schema and reply."""
    latest = dict(replies)
    page = next(
        reply
        for name, reply in replies
        if name == "EventPage"
        and reply["events"]
        and reply["table"]["game"] == "president"
        and reply["table"]["state"]
    )
    event, table, webhook = page["events"][0], page["table"], latest["Webhook"]
    header = {name: event[name] for name in EventHeader.__struct_fields__}
    new_event = header | {"type": "new_event", NEW_FIELD: [1]}
    new_action = {"type": "new_action", "turn": 3, "needs": ["new_value"], NEW_FIELD: "x"}
    new_game = {"game": "new_game", "options": {"rows": 2}, "state": {"top": "9H"}}
    new_game["legal_actions"] = [{"type": "play", "turn": 3, NEW_FIELD: "9H"}, {"type": "leave"}]
    new_webhook = {"type": "new.webhook", "timestamp": webhook["timestamp"], "data": {"id": "7"}}
    other_table = next(r for name, r in replies if name == "Table" and r["game"] == "douchebag")
    ranked = deepcopy(page)
    ranked["table"]["state"]["seats"][0]["rank"] = "new_value"

    def with_table(**fields):
        return "EventPage", page | {"table": table | fields}

    return {
        "field": with_table(**{NEW_FIELD: {"a": 1}}),
        "field of an event": ("EventPage", page | {"events": [event | {NEW_FIELD: 1}]}),
        "event": ("EventPage", page | {"events": [event, new_event, event]}),
        "action": with_table(legal_actions=[new_action, *table["legal_actions"]]),
        "action in the other game": ("Table", other_table | {"legal_actions": [new_action]}),
        "move in a hint": ("Hint", latest["Hint"] | {"action": new_action}),
        "value": with_table(status="new_value"),
        "value of an option": with_table(options=table["options"] | {"twos": "new_value"}),
        "value that may be null": ("EventPage", ranked),
        "error code": ("Problem", latest["Problem"] | {"code": "new_code"}),
        "game": with_table(**new_game),
        "webhook": ("Webhook", new_webhook),
        "field of a webhook": ("Webhook", webhook | {"data": webhook["data"] | {NEW_FIELD: 1}}),
    }
