"""The contract's headings. Each game has one too."""

from service.api.routing import Tag

TABLES = Tag("Tables", "Finding a game, and getting a seat.")
USERS = Tag("Users", "Signing in, and finding one's own records and tables.")
QUEUES = Tag("Queues", "Being matched with strangers, and leaderboards.")
WATCHING = Tag("Watching", "Reading a table and following its events.")
LEARNING = Tag("Learning", "Rules, hints and replays.")
HOSTING = Tag("Seats and hosting", "Actions that every game has.")
SERVICE = Tag("Service", "For whoever hosts it.")
OPERATOR = Tag(
    "Operator", "For your own backend. These routes exist only while `--operator-keys` is set."
)
