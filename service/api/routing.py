"""Declaring a route once: for Flask, for validation and for the contract."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from flask import Blueprint, Response, request
from msgspec import Struct

from service.api.operator_keys import OPERATOR_KEY, is_for_the_operator
from service.api.reading import validation
from service.api.reading.sources import REQUIRED, Argument, Bearer, Query, Source
from service.engine.errors import Refusal, RefusedError
from service.engine.game import AnyGame
from service.engine.reflection import shape_of
from service.engine.shapes import doc

View = TypeVar("View", bound=Callable[..., Response])

# Every route takes it. The hooks read it, since even a request that finds no route has a language.
_Locale = Annotated[
    str,
    doc("The language to answer in: one of the catalogue's `locales`. Any other gets English."),
]
_LOCALE = Argument("locale", _Locale, shape_of(_Locale), None, Query(refusals=()))
_OPERATOR_KEY = Argument("operator_key", str, shape_of(str), REQUIRED, OPERATOR_KEY)


class Tag(Struct, frozen=True):
    """A heading in the contract."""

    name: str
    description: str


class Operation(Struct, frozen=True, kw_only=True):
    """One entry of the contract."""

    id: str
    method: str
    rule: str
    tag: Tag
    summary: str
    description: str
    arguments: tuple[Argument, ...]
    # A Struct, or the JSON Schema of a reply that isn't JSON, or None for no body.
    reply: Any
    status: int = 200
    media_type: str = "application/json"
    # For a stream, in place of a reply: by media type, the Struct of each message.
    messages: dict[str, Any] = {}
    headers: tuple[str, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    # For an action's entry: the classes, of any game, whose fields the body may have.
    actions: tuple[Any, ...] = ()


# For one route that the contract shows as several entries, such as one for each action.
Expand = Callable[[Operation, Sequence[AnyGame]], Iterable[Operation]]


class Resource(Blueprint):
    """A blueprint whose routes also describe themselves."""

    def __init__(self, name: str, tag: Tag) -> None:
        super().__init__(name, __name__)
        self._tag = tag
        self._declared: list[tuple[Operation, Expand | None]] = []

    def operation(
        self, method: str, rule: str, expand: Expand | None = None, **entry: Any
    ) -> Callable[[View], View]:
        """`entry` has the fields of an `Operation`, and the view's docstring has its words.

        The view's arguments are read in their order, so the first fault among them is reported.
        """

        def declare(view: View) -> View:
            summary, _, description = inspect.cleandoc(view.__doc__ or "").partition("\n\n")
            arguments, for_operator = _arguments_of(view), is_for_the_operator(rule)
            documented = [each for own in arguments for each in (own, *own.source.also_reads)]
            if for_operator:
                documented.insert(0, _OPERATOR_KEY)
            elif "<table_id>" in rule and not any(isinstance(a.source, Bearer) for a in arguments):
                raise TypeError(f"{view.__name__} names a table, so give it an AnyViewer argument.")
            operation = Operation(
                tag=entry.pop("tag", self._tag),
                **entry,
                method=method,
                rule=rule,
                summary=summary.removesuffix("."),
                description=" ".join(description.split()),
                arguments=(*documented, _LOCALE),
            )
            self._declared.append((operation, expand))
            readers = [(each.name, each.source.reader(each)) for each in arguments]

            def serve(**path: str) -> Response:
                if for_operator:
                    _refuse_unknown_parameters(operation)
                return view(**{name: read() for name, read in readers})

            self.add_url_rule(rule, view.__name__, serve, methods=[method])
            return view

        return declare

    def operations(self, games: Sequence[AnyGame]) -> Iterable[Operation]:
        for operation, expand in self._declared:
            yield from expand(operation, games) if expand else (operation,)


def _refuse_unknown_parameters(operation: Operation) -> None:
    """A misspelt filter would otherwise give everyone's tables. Players' URLs may hold anything."""
    known = [a.source.name or a.name for a in operation.arguments if isinstance(a.source, Query)]
    for name in request.args:
        if name not in known:
            raise RefusedError(validation.unknown(name, known))


def _arguments_of(view: Callable[..., Response]) -> tuple[Argument, ...]:
    hints, arguments = get_type_hints(view, include_extras=True), []
    for name, parameter in inspect.signature(view).parameters.items():
        sources = [mark for mark in get_args(hints[name]) if isinstance(mark, Source)]
        if len(sources) != 1:
            raise TypeError(
                f"Mark {view.__name__}'s argument {name} with one source, such as Query()."
            )
        default = REQUIRED if parameter.default is parameter.empty else parameter.default
        arguments.append(Argument(name, hints[name], shape_of(hints[name]), default, sources[0]))
    return tuple(arguments)
