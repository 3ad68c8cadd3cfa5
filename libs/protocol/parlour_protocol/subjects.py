"""NATS subjects. Every argument is a name of ours, or an id that we generated or validated."""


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


def replies(gateway_id: str, token: str) -> str:
    return f"reply.{gateway_id}.{token}"


def answers(reply_subject: str) -> str:
    """Where a gateway's replies go. A request's own reply subject only gets NATS's "no responders"."""
    return f"{reply_subject.rpartition('.')[0]}.answers"


def updates(service: str, game_id: str) -> str:
    return f"updates.{service}.{game_id}"


def events(service: str, event_type: str) -> str:
    return f"events.{service}.{event_type}"


def event_stream(service: str) -> str:
    return f"PARLOUR_{service.upper()}"
