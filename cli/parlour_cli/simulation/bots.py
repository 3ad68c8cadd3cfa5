"""Bots by name: `default`, `random`, or the user's own `module:function`."""

import inspect
import pkgutil
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from parlour_cli.errors import CommandError
from parlour_cli.printing import plain
from parlour_engine.core.rules import Rules
from parlour_engine.simulation.hooks import SimulationHooks
from parlour_engine.simulation.plan import Bot, default_bot

_ARGUMENTS = ("view", "seat", "legal", "random")


def bot_names(listed: str | None) -> list[str]:
    names = [name.strip() for name in ("default" if listed is None else listed).split(",") if name.strip()]
    if not names:
        raise CommandError("--bots names no bot.")
    return [name if ":" in name else name.lower() for name in names]


def load_bot(name: str, rules: Rules[Any, Any], hooks: SimulationHooks) -> Bot:
    """A module is looked for among those installed, and then in the current folder."""
    if name == "default":
        return default_bot(rules)
    if name == "random":
        return Bot(name, hooks.random_bot)
    module, _, function = name.partition(":")
    if not function or module.endswith(".py"):
        raise CommandError(
            f"There is no bot called {name!r}. A bot is default, random, or module:function, "
            "such as my_bot:choose for `choose` in my_bot.py."
        )
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        with redirect_stdout(sys.stderr):
            choose = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise CommandError(plain(f"Cannot load the bot {name}. {type(error).__name__}: {error}")) from None
    try:
        inspect.signature(choose).bind(*_ARGUMENTS)
    except (TypeError, ValueError):
        raise CommandError(f"The bot {name} must be a function of ({', '.join(_ARGUMENTS)}).") from None
    return Bot(name, choose)
