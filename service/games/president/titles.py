"""The two sets of words for the ranks, which the option `titles` chooses between."""

from service.engine.wording import Label, Voice

PRESIDENT_TITLES = {
    "president": Label("President"),
    "vice_president": Label("Vice President"),
    "normal": Label("Normal Person"),
    "vice_last": Label("Vice-Asshole", clean="Vice-Underdog"),
    "last": Label("Asshole", clean="Underdog"),
}
TYCOON_TITLES = {
    "president": Label("Tycoon"),
    "vice_president": Label("Rich"),
    "normal": Label("Commoner"),
    "vice_last": Label("Poor"),
    "last": Label("Beggar"),
}


def has_a_tycoon(voice: Voice) -> bool:
    """For a sentence in which other languages decline the title, so that it is no placeholder."""
    return voice.labels["president"] == TYCOON_TITLES["president"]
