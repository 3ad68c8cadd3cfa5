"""What a restore from an older backup does to one game, done in SQL."""

from tests.harness.moves import KIND
from tests.harness.servers import query


def lose_last_move(stack, game):
    query(
        stack.database_url,
        f"""WITH lost AS (DELETE FROM {KIND}.events WHERE {_event(game)})
        UPDATE {KIND}.streams SET (version, head, last_activity_at)
            = (SELECT version, command_id, at FROM {KIND}.events WHERE {_event(game, back=1)})
        WHERE stream = '{game["id"]}'""",
    )


def replace_last_move(stack, game):
    """As if it were lost, and the update of the one made in its place were lost too."""
    query(
        stack.database_url,
        f"""WITH rival AS (
            UPDATE {KIND}.events SET at = at + interval '1 second', command_id = 'rival' || command_id
            WHERE {_event(game)} RETURNING command_id, at
        )
        UPDATE {KIND}.streams SET (head, last_activity_at) = (SELECT * FROM rival)
        WHERE stream = '{game["id"]}'""",
    )


def _event(game, back=0):
    return f"stream = '{game['id']}' AND version = {game['version'] - back}"
