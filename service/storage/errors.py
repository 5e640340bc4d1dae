"""How storage can fail."""


class UnavailableError(Exception):
    """Redis is down, full, read-only or slow. A write may or may not have happened."""


class StorageFullError(UnavailableError):
    """Redis has reached `maxmemory`, and takes no writes."""


class NoRoomForTablesError(UnavailableError):
    """Redis is near `maxmemory`, so only the tables that exist may grow."""


class StaleReadError(UnavailableError):
    """A read didn't find the commit that the work builds on."""


class MissingTableError(Exception):
    pass


class DamagedTableError(Exception):
    pass


class NewerFormatError(Exception):
    pass


class RateLimitedError(Exception):
    def __init__(self, wait_ms: int) -> None:
        super().__init__(wait_ms)
        self.wait_ms = wait_ms
