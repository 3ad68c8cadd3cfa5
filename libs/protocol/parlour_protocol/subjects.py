"""NATS subjects. Every argument is a name of ours, or an id that we generated or validated."""


def requests(service: str) -> str:
    """Any one replica: they share a queue group here."""
    return f"rpc.{service}"


def replica(service: str, replica_id: str) -> str:
    return f"rpc.{service}.{replica_id}"


def beats(service: str) -> str:
    """Every replica hears every gateway here, and answers."""
    return f"beat.{service}"


def audience(service: str) -> str:
    """Gateways name the games that they have subscribers for here, with spaces between."""
    return f"audience.{service}"


def replies(gateway_id: str, token: str) -> str:
    return f"reply.{gateway_id}.{token}"


def answers(reply_subject: str) -> str:
    """A reply subject names one message, for NATS to say that nobody listens. Answers share a subject."""
    return f"{reply_subject.rpartition('.')[0]}.answers"


def updates(service: str, game_id: str) -> str:
    return f"updates.{service}.{game_id}"


def events(service: str, event_type: str) -> str:
    return f"events.{service}.{event_type}"


def event_stream(service: str) -> str:
    return f"PARLOUR_{service.upper()}"
