"""The names of the database logins, and of the variables that hold their passwords."""

from collections.abc import Iterable, Mapping

ANALYST = "analyst"


def role_of(holder: str) -> str:
    return f"parlour_{holder}"


def variable_of(holder: str) -> str:
    return f"PARLOUR_{holder.upper()}_DATABASE_PASSWORD"


def passwords_in(env: Mapping[str, str], services: Iterable[str]) -> dict[str, str]:
    """By holder: the analyst, or one of these services. An empty variable counts as unset."""
    return {holder: password for holder in (ANALYST, *services) if (password := env.get(variable_of(holder)))}
