"""NATS subjects. Every argument is a name of ours, or an id that we generated or validated."""

PLAYERS = "players"
# The players service as a game's service calls it. It answers nothing here but `describe_players`.
PLAYER_LOOKUP = "players.lookup"
# The players service says here that there are new revocations to fetch.
REVOCATIONS = "updates.players.revocations"


def requests(service: str) -> str:
    """The subject for a request to any one replica, as they share a queue group."""
    return f"rpc.{service}"


def replica(service: str, replica_id: str) -> str:
    return f"rpc.{service}.{replica_id}"


def heartbeats(service: str) -> str:
    """The subject for gateways' heartbeats. Each reaches every replica, which answers it."""
    return f"beat.{service}"


def watched_games(service: str) -> str:
    """The subject on which gateways list the games that they have subscribers for, with spaces between."""
    return f"audience.{service}"


def replies(process_id: str, token: str, service: str = "") -> str:
    """A gateway's reply subject, or else that of a service, which may not hear what gateways are told."""
    return f"_INBOX.{service}.{process_id}.{token}" if service else f"reply.{process_id}.{token}"


def answers(reply_subject: str) -> str:
    """Where a gateway's replies go. A request's own reply subject only gets NATS's "no responders"."""
    return f"{reply_subject.rpartition('.')[0]}.answers"


def updates(service: str, game_id: str) -> str:
    return f"updates.{service}.{game_id}"


def events(service: str, event_type: str) -> str:
    return f"events.{service}.{event_type}"


def event_stream(service: str) -> str:
    return f"PARLOUR_{service.upper()}"
