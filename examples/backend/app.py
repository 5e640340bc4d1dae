"""A backend that signs its own users in to Last Call. Their frontend does everything else."""

import os
import secrets
from typing import Any
from urllib.parse import quote

import urllib3
from flask import Flask, abort, request, session

LASTCALL_URL = os.environ.get("LASTCALL_URL", "http://localhost:8000")
OPERATOR_KEY = os.environ["OPERATOR_KEY"]

app = Flask(__name__)
app.config.update(
    SECRET_KEY=os.environ["SESSION_SECRET"],
    SESSION_COOKIE_SAMESITE="Lax",
    MAX_CONTENT_LENGTH=1_024,
)


@app.post("/login")
def log_in() -> tuple[str, int]:
    """Stands in for your own accounts and login."""
    session["user_id"] = secrets.token_hex(8)
    session["name"] = request.form["name"]
    return "", 204


@app.post("/user-token")
def give_user_token() -> tuple[dict[str, Any], int]:
    """A token for the user who is logged in, which their frontend gives to `api.user`."""
    if "user_id" not in session:
        abort(401)
    try:
        reply = urllib3.request(
            "POST",
            f"{LASTCALL_URL}/v1/operator/users/{quote(session['user_id'], safe='')}/tokens",
            json={"name": session["name"]},
            headers={"Authorization": f"Bearer {OPERATOR_KEY}"},
            timeout=10,
        )
    except urllib3.exceptions.HTTPError as error:
        app.logger.error("Last Call can't be reached: %s", error)
        abort(502)
    if reply.status == 422:  # The name is no good, which the user can put right.
        return {"detail": reply.json()["detail"]}, 422
    if reply.status != 201:
        app.logger.error("Last Call answered %s: %s", reply.status, reply.data)
        abort(502)
    return {"user_token": reply.json()["user_token"]}, 201
