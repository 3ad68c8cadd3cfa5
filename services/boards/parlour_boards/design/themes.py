"""The built-in themes, and default colours for groups."""

from zlib import crc32

from parlour_protocol.boards.definition import DEFAULT_THEME, Group, TileType
from parlour_protocol.boards.documents import Look, Theme


def _theme(
    name: str, description: str, background: str, ink: str, looks: dict[TileType, tuple[str, str, str]]
) -> Theme:
    tiles = {
        kind: Look(color=color, icon=icon, description=text) for kind, (color, icon, text) in looks.items()
    }
    tiles["FREE_PARKING"] = tiles["VACATION"]
    return Theme(name=name, description=description, background=background, ink=ink, tiles=tiles)


THEMES = {
    theme.name: theme
    for theme in (
        _theme(
            "classic",
            "Green baize and printed card.",
            "#d7e8d0",
            "#1f2a22",
            {
                "START": ("#f3d9a4", "➜", "Collect your salary as you pass."),
                "JAIL": ("#f0c08a", "▦", "Only a visit, unless you were sent here."),
                "VACATION": ("#bfe0e8", "☀", "Put your feet up."),
                "GO_TO_JAIL": ("#e8b0a8", "⚑", "Straight to jail, with no salary."),
                "CHANCE": ("#f7e2c4", "?", "Draw a chance card."),
                "TREASURE": ("#d4e2f4", "◆", "Draw a treasure card."),
                "TAX": ("#e6d5dc", "%", "Pay the bank."),
                "UTILITY": ("#e4e4d8", "⚙", "A service that can be owned."),
                "CUSTOM": ("#f6f3e8", "•", "A square with rules of its own."),
            },
        ),
        _theme(
            "city",
            "A transit map in daylight.",
            "#e3e7ee",
            "#1b2433",
            {
                "START": ("#b9e4c9", "▶", "Payday, every time round."),
                "JAIL": ("#c8cdd6", "▤", "The courthouse cells; visitors welcome."),
                "VACATION": ("#cdebb4", "♣", "An afternoon in the park."),
                "GO_TO_JAIL": ("#f2b8b5", "!", "You are under arrest."),
                "CHANCE": ("#ffe39a", "?", "Something is in the news."),
                "TREASURE": ("#bcd9f7", "✉", "Something is in the post."),
                "TAX": ("#dcc8ea", "§", "The council wants its share."),
                "UTILITY": ("#d5dde6", "⚙", "A city service that can be owned."),
                "CUSTOM": ("#fbfcfe", "•", "A corner with rules of its own."),
            },
        ),
        _theme(
            "cyber",
            "Neon on black.",
            "#0d1022",
            "#e6f1ff",
            {
                "START": ("#0f4d42", "▶", "Credits arrive with every boot."),
                "JAIL": ("#3b2a55", "▩", "Quarantine; read-only for visitors."),
                "VACATION": ("#143a5e", "☾", "Idle for a cycle."),
                "GO_TO_JAIL": ("#611a38", "✖", "Traced, and quarantined."),
                "CHANCE": ("#54440f", "?", "A glitch."),
                "TREASURE": ("#12485a", "◈", "A cache."),
                "TAX": ("#4d2020", "¤", "The network takes its fee."),
                "UTILITY": ("#262d4a", "⌁", "Infrastructure that can be owned."),
                "CUSTOM": ("#181d38", "•", "A node with rules of its own."),
            },
        ),
    )
}

_COLORS = {
    "brown": "#8b5a3c",
    "lightblue": "#9fd4ef",
    "pink": "#dd5fa8",
    "orange": "#f08c28",
    "red": "#d9372f",
    "yellow": "#f2d335",
    "green": "#2c9a55",
    "darkblue": "#2448a5",
    "blue": "#2f6fd0",
    "purple": "#7546a8",
    "violet": "#a663cc",
    "teal": "#1a9c9a",
    "cyan": "#35c6dc",
    "lightgreen": "#9bd77a",
    "darkgreen": "#1d6339",
    "magenta": "#c92f9b",
    "gold": "#c9a227",
    "grey": "#85898f",
    "gray": "#85898f",
}


def theme_named(name: str) -> Theme:
    """The theme of that name. A board may name any theme, and an unknown one gets the default."""
    return THEMES.get(name.lower(), THEMES[DEFAULT_THEME])


def default_group(color_group: str) -> Group:
    """The colour that the name suggests, or else one that is always the same for that name."""
    palette = list(_COLORS.values())
    letters = "".join(filter(str.isalpha, color_group.lower()))
    return Group(
        name=color_group, color=_COLORS.get(letters) or palette[crc32(color_group.encode()) % len(palette)]
    )
