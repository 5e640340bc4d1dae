"""Who may hold one of a worker's places for streams and long polls."""

from collections import Counter
from collections.abc import Callable

from gevent.event import Event
from msgspec import Struct

from service.engine.errors import RefusedError
from service.engine.shapes import PlayerId
from service.tables.refusals import TOO_MANY_STREAMS

_CROWDED_ADDRESS = TOO_MANY_STREAMS.saying("Too many are watching from your network.")


class Place(Struct, eq=False):
    table_id: str
    seat: PlayerId | None
    address: str
    woken: Event  # Set whenever the table may have changed.
    end: Callable[[], None]  # Makes the viewer leave.
    connected: frozenset[PlayerId] = frozenset()  # As the viewer was last shown.


class Places:
    def __init__(self, per_worker: int, per_address: int, per_seat: int) -> None:
        self._per_worker, self._per_address, self._per_seat = per_worker, per_address, per_seat
        self._taken: set[Place] = set()
        self._by_address: Counter[str] = Counter()
        self._by_seat: dict[tuple[str, PlayerId], list[Place]] = {}

    def take(self, place: Place) -> None:
        """A seat's newest stream replaces its oldest, since a hang-up isn't always reported."""
        own = self._by_seat.get((place.table_id, place.seat or ""), [])
        # Spectators get half of an address's places, so that they can't crowd out its players.
        most = self._per_address if place.seat else (self._per_address + 1) // 2
        crowded = self._by_address[place.address] >= most
        full = len(self._taken) >= self._per_worker
        if own and (full or crowded or len(own) >= self._per_seat):
            oldest = own[0]
            self.give_up(oldest)
            oldest.end()
        elif full or crowded:
            raise RefusedError(_CROWDED_ADDRESS if crowded else TOO_MANY_STREAMS)
        self._taken.add(place)
        self._by_address[place.address] += 1
        if place.seat:
            self._by_seat.setdefault((place.table_id, place.seat), []).append(place)

    def give_up(self, place: Place) -> None:
        if place not in self._taken:
            return
        self._taken.remove(place)
        self._by_address[place.address] -= 1
        if not self._by_address[place.address]:
            del self._by_address[place.address]
        if place.seat:
            own = self._by_seat[place.table_id, place.seat]
            own.remove(place)
            if not own:
                del self._by_seat[place.table_id, place.seat]
