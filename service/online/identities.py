"""Checking the tokens of an identity provider, such as Firebase, Supabase or Auth0."""

import gevent
import jwt

from service.engine.errors import Refusal, RefusedError
from service.engine.language import phrase

# With a symmetric one, whoever can read the provider's keys could sign a token.
ALGORITHMS = (
    "RS256",
    "RS384",
    "RS512",
    "PS256",
    "PS384",
    "PS512",
    "ES256",
    "ES384",
    "ES512",
    "EdDSA",
)
TIMEOUT_SECONDS = 2
CLOCK_SKEW_SECONDS = 10

INVALID_ID_TOKEN = Refusal("invalid_id_token", "That identity token isn't valid.", 401, "id_token")
NO_KEYS = Refusal(
    "unavailable", "The service can't get the identity provider's keys. Try again.", 503, None, 5
)
_FAULTS: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: phrase("That identity token has expired."),
    jwt.InvalidIssuerError: phrase("That identity token is from another issuer."),
    jwt.InvalidAudienceError: phrase("That identity token is for another audience."),
}


class Identities:
    def __init__(self, jwks_url: str, issuer: str, audience: str) -> None:
        self._keys = jwt.PyJWKClient(jwks_url, headers={"User-Agent": "lastcall"})
        self._issuer, self._audience = issuer, audience

    def subject_of(self, id_token: str) -> str:
        try:
            claims = jwt.decode(
                id_token,
                self._key_for(jwt.get_unverified_header(id_token).get("kid", "")),
                ALGORITHMS,
                options={"require": ["exp", "sub"]},
                issuer=self._issuer,
                audience=self._audience,
                leeway=CLOCK_SKEW_SECONDS,
            )
        except jwt.PyJWTError as error:
            detail = _FAULTS.get(type(error), INVALID_ID_TOKEN.detail)
            raise RefusedError(INVALID_ID_TOKEN.saying(detail)) from None
        return str(claims["sub"])

    def _key_for(self, key_id: str) -> jwt.PyJWK:
        """The client caches the keys, and asks again for an unknown one only now and then."""
        try:
            # Unlike a socket's time-out, this covers a slow trickle, and the wait behind others.
            with gevent.Timeout(TIMEOUT_SECONDS, TimeoutError):
                return self._keys.get_signing_key(key_id)
        except (jwt.PyJWTError, OSError, ValueError) as error:
            # PyJWT has no class of its own for a key that the provider doesn't list.
            is_unknown = str(error).startswith("Unable to find a signing key")
            raise RefusedError(INVALID_ID_TOKEN if is_unknown else NO_KEYS) from None
