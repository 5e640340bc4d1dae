"""Where a route's arguments come from. Each is marked in its annotation, as in

    limit: Annotated[int, doc("The most to send.", ge=1), Query()] = 50

The mark both reads the argument and puts it in the contract, with the refusals that it can cause.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flask import request
from msgspec import Struct, inspect

from service.api.reading import validation
from service.api.reading.json_body import json_body
from service.api.replies import problems
from service.api.services import services
from service.engine.errors import Refusal, RefusedError
from service.engine.game import AnyGame
from service.engine.reflection import Shape

Reader = Callable[[], Any]
REQUIRED = object()


class Argument(Struct, frozen=True):
    name: str
    annotation: Any
    shape: Shape
    default: Any  # REQUIRED if it has none.
    source: "Source"


class Source:
    refusals: tuple[Refusal, ...] = ()
    also_reads: tuple[Argument, ...] = ()  # Parameters that it reads itself, for the contract.

    def reader(self, argument: Argument) -> Reader:
        raise NotImplementedError


class Parameter(Source):
    place: str

    def __init__(
        self,
        name: str = "",
        refusals: tuple[Refusal, ...] = (problems.INVALID_FIELD,),
        schema: dict[str, Any] | None = None,
        check: Callable[[str], Any] | None = None,
    ) -> None:
        """`name` defaults to the argument's, and the contract's `schema` to the annotation's.

        `check` stands in for validation, where a wrong value has a refusal of its own.
        """
        self.name, self.refusals, self.schema, self._check = name, refusals, schema, check

    def sent(self, name: str) -> str | None:
        raise NotImplementedError

    def reader(self, argument: Argument) -> Reader:
        name, field = self.name or argument.name, validation.text_field_for(argument.shape)
        # `?limit=` is the same as no limit, but an empty text is still a text.
        absent = (None,) if isinstance(argument.shape.type, inspect.StrType) else (None, "")
        check: Any = self._check or partial(validation.load, field, name=name)

        def read() -> Any:
            if (text := self.sent(name)) not in absent:
                return check(text)
            if argument.default is REQUIRED:
                raise RefusedError(validation.missing(name))
            return argument.default

        return read


class Path(Parameter):
    place = "path"

    def sent(self, name: str) -> str | None:
        return (request.view_args or {}).get(name)


class Query(Parameter):
    place = "query"

    def sent(self, name: str) -> str | None:
        return request.args.get(name)


class Header(Parameter):
    place = "header"

    def sent(self, name: str) -> str | None:
        return request.headers.get(name)


class Bearer(Source):
    """A secret in the Authorization header. `scheme` names its kind in the contract."""

    def __init__(
        self,
        scheme: str,
        about: str,
        read: Reader,
        required: bool,
        refusals: tuple[Refusal, ...],
        also_reads: tuple[Argument, ...] = (),
    ) -> None:
        self.scheme, self.about, self.required, self.refusals = scheme, about, required, refusals
        self._read, self.also_reads = read, also_reads

    def reader(self, argument: Argument) -> Reader:
        return self._read


class Computed(Source):
    """Worked out from the request by a function. It adds only its refusals to the contract."""

    def __init__(self, read: Reader, refusals: tuple[Refusal, ...] = ()) -> None:
        self._read, self.refusals = read, refusals

    def reader(self, argument: Argument) -> Reader:
        return self._read


BODY_REFUSALS = (problems.TOO_SLOW, problems.INVALID_FIELD, problems.UNKNOWN_FIELD)


class Body(Source):
    """The JSON body, validated into the argument's Struct."""

    refusals = BODY_REFUSALS

    def __init__(self, **examples: dict[str, Any]) -> None:
        self._examples = examples

    def examples(self, games: Sequence[AnyGame]) -> dict[str, Any]:
        return self._examples

    def reader(self, argument: Argument) -> Reader:
        schema = validation.schema_for(argument.shape.type.cls)
        return lambda: validation.load(schema, json_body())


class GameBody(Body):
    """A body whose `game` decides which `options` it may have."""

    def __init__(self, example: Callable[[AnyGame], dict[str, Any]]) -> None:
        self._example = example

    def examples(self, games: Sequence[AnyGame]) -> dict[str, Any]:
        return {game.name: {"game": game.name} | self._example(game) for game in games}

    def reader(self, argument: Argument) -> Reader:
        def read() -> Any:
            sent, games = json_body(), services().games
            if not isinstance(sent, dict):
                raise RefusedError(problems.INVALID_FIELD.saying("The body must be an object."))
            wording = services().settings.table_defaults.wording
            names, crude = (
                validation.choice_field(list(games)),
                validation.crude_fields(sent, None, wording),
            )
            game = games[validation.load(names, sent.get("game") or "", "game", crude)]
            schema = validation.schema_for(argument.shape.type.cls, game)
            crude = validation.crude_fields(sent, game, wording)
            return validation.load(schema, sent | {"game": game.name}, crude=crude)

        return read
