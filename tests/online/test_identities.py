"""Signing in with an identity provider's token."""

import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from service.settings import SettingError, load_settings
from tests.support.api import Api, code_of
from tests.support.online import AUDIENCE, ISSUER, Provider, own_user, signed_in
from tests.support.processes import eventually, free_port

SHARED_SECRET = b"a secret that anyone can read from the list of keys"
ODD_HEADERS = [
    jwt.utils.base64url_encode(header.encode()).decode() + ".e30.e30"
    for header in ('{"kid": "one", "alg": []}', '{"kid": 1}', '{"kid": "one"}', "[" * 5000)
]


def sign_in(api, id_token, name="Ann"):
    return api.post("/v1/users", {"name": name, "id_token": id_token})


@pytest.fixture
def own_provider(cleanup, start_app, redis_server):
    provider = cleanup.enter_context(Provider())
    settings = {"jwks_url": provider.url, "jwt_issuer": ISSUER, "jwt_audience": AUDIENCE}
    provider.api = start_app(redis_server, rate_limits="off", **settings)
    return provider


def test_the_subject_is_the_user_on_every_device(api, backend, provider):
    phone = signed_in(api, sign_in(api, provider.token("auth0|42")))
    laptop = signed_in(
        api, sign_in(api, provider.token("auth0|42", aud=["other", AUDIENCE]) + "\n")
    )
    assert phone.token != laptop.token
    assert phone.profile() == laptop.profile() == own_user(backend, "auth0|42").profile()
    assert phone.id == "auth0|42"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"exp": 1_000}, "has expired"),
        ({"iss": "https://other.example.com"}, "another issuer"),
        ({"aud": "other"}, "another audience"),
        *(({claim: None}, "isn't valid") for claim in ("exp", "iss", "aud", "sub")),
        *(({"sub": subject}, "isn't valid") for subject in ("", "x" * 129, "a\nb", "../b", 7)),
        ({"nbf": time.time() + 86_400}, "isn't valid"),
        ({"key": ec.generate_private_key(ec.SECP256R1())}, "isn't valid"),
        ({"kid": "unknown"}, "isn't valid"),
        ({"algorithm": "none"}, "isn't valid"),
        ({"algorithm": "HS256", "key": SHARED_SECRET}, "isn't valid"),
    ],
)
def test_a_faulty_token_is_refused(api, provider, fault, words):
    response = sign_in(api, provider.token(**fault))
    assert code_of(response) == "invalid_id_token"
    assert words in response.json()["detail"]


@pytest.mark.parametrize(
    "text", ["", "nonsense", "a.b.c", "é.é.é", *ODD_HEADERS], ids=lambda t: t[:40]
)
def test_what_is_no_token_makes_no_guest(api, text):
    assert code_of(sign_in(api, text)) == "invalid_id_token"


def test_a_published_rsa_key_is_used_and_a_symmetric_one_never(own_provider):
    key, api = rsa.generate_private_key(65537, 2048), own_provider.api
    own_provider.published["keys"] += [
        jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": "rsa"},
        jwt.algorithms.HMACAlgorithm.to_jwk(SHARED_SECRET, as_dict=True) | {"kid": "shared"},
    ]
    assert sign_in(api, own_provider.token(key=key, algorithm="RS256", kid="rsa")).is_success
    shared = own_provider.token(key=SHARED_SECRET, algorithm="HS256", kid="shared")
    assert code_of(sign_in(api, shared)) == "invalid_id_token"


def test_unknown_keys_cannot_make_the_service_pester_the_provider(own_provider):
    for number in range(5):
        response = sign_in(own_provider.api, own_provider.token(kid=f"guess-{number}"))
        assert code_of(response) == "invalid_id_token"
    assert own_provider.requests == 1


@pytest.mark.parametrize("published", [{"keys": []}, "an error page"])
def test_a_key_server_with_no_keys_is_the_services_trouble(own_provider, published):
    own_provider.published = published
    assert code_of(sign_in(own_provider.api, own_provider.token())) == "unavailable"


def test_a_key_server_that_is_down_gives_503(start_app, redis_server, provider):
    url = f"http://127.0.0.1:{free_port()}/keys"
    api = start_app(redis_server, jwks_url=url, jwt_issuer=ISSUER, jwt_audience=AUDIENCE)
    assert code_of(sign_in(api, provider.token())) == "unavailable"


def test_a_key_server_that_hangs_gives_503_and_holds_up_no_table(
    cleanup, start_server, redis_server
):
    provider = cleanup.enter_context(Provider())
    api = Api(start_server("--redis-url", redis_server.url, *provider.flags).url)
    provider.answers.clear()
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(sign_in, api, provider.token()) for _ in range(3)]
        eventually(lambda: provider.requests)
        assert api.dealt()[0].table()["status"] == "playing"
        assert [code_of(each.result()) for each in waiting] == ["unavailable"] * 3
    provider.answers.set()
    assert sign_in(api, provider.token()).is_success


def test_a_server_with_no_provider_says_so(other_api, provider):
    assert code_of(sign_in(other_api, provider.token())) == "id_tokens_off"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"jwks_url": "https://example.com/keys"}, "go together"),
        ({"jwt_issuer": "a", "jwt_audience": "b"}, "go together"),
        ({"jwks_url": "example.com", "jwt_issuer": "a", "jwt_audience": "b"}, "https://"),
    ],
)
def test_half_a_provider_stops_the_start(flags, words):
    with pytest.raises(SettingError, match=words):
        load_settings(flags, {})
