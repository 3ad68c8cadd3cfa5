"""The names of the database logins, and of the variables that hold their passwords."""

from collections.abc import Mapping

from parlour_protocol.services import SERVICES

ANALYST = "analyst"
HOLDERS = (ANALYST, *SERVICES)


def role_of(holder: str) -> str:
    return f"parlour_{holder}"


def variable_of(holder: str) -> str:
    return f"PARLOUR_{holder.upper()}_DATABASE_PASSWORD"


def passwords_in(env: Mapping[str, str]) -> dict[str, str]:
    """By holder. An empty variable counts as unset."""
    return {holder: env[variable_of(holder)] for holder in HOLDERS if env.get(variable_of(holder))}
