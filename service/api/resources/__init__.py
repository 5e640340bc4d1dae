"""One module a resource. A route stands there with its auth, schemas and contract entry."""

from service.api.resources import (
    actions,
    events,
    games,
    health,
    invites,
    learning,
    operator_actions,
    operator_overview,
    operator_queues,
    operator_reports,
    operator_seats,
    operator_tables,
    operator_users,
    queues,
    reports,
    screens,
    seats,
    tables,
    user_tables,
    users,
)

# In the contract's order.
RESOURCES = tuple(
    module.routes
    for module in (
        games,
        tables,
        seats,
        invites,
        users,
        user_tables,
        queues,
        events,
        screens,
        learning,
        actions,
        reports,
        operator_tables,
        operator_seats,
        operator_actions,
        operator_users,
        operator_reports,
        operator_queues,
        operator_overview,
        health,
    )
)
