"""Plays all three games while their servers fail, then checks the guarantees.

    python -m benchmarks.chaos --faults 100 --seed 1

The stack is a `parlour up` of the command's own, on loopback and in a temporary folder, with two gateways
and two replicas of each service. It reaches a Postgres with a synchronous standby, and a cluster of three
NATS servers, through proxies. Only processes that the command has started are signalled. It needs Linux.

Play. Each game has four groups of players, who play game after game, with turn clocks on if it has turns.
One seat sends over HTTP and the other over a socket, and both retry with the same key until they are
answered. Both seats and a spectator subscribe, on plain sockets, as the client library would hide an update
that went backwards. In one more group, a seat speaks Jackaroo's room protocol, and reconnects after every
fault and now and then besides. That protocol has no keys or versions, so this seat is checked only for
keeping its place and converging. Nor can it recover a lost JOIN_ROOM, so no gateway is killed during one.
In two more groups, players wait 2.5 s before each retry, so they rely on the server's hold on deadlines.

Faults. They come in rounds, each of which starts once every process answers and every group has moved.
In a timed round, services lose one replica of two, killed or frozen for 6 s, and nothing else is touched.
In a storm, faults of all kinds follow each other within 0.7 s and overlap, so a service may lose both
replicas, or the stack both gateways. A kill is SIGKILL, and the process is restarted. The first twelve
faults are one of each kind. The seed fixes the plan, but not the cards, the dice or the timing.

Silent connections stay open and carry nothing more, while new ones work. In a read-only spell every session
is ended, and new ones are read-only. Logs fail by a limit on file size. The clock is Postgres's, from which
all times come, and steps by one or ten minutes in either direction. A promotion kills the primary, and
commits then wait until it has been rebuilt as the standby.

Checks. `verdicts` compares what the clients were told with the feed and with JetStream. A broken guarantee,
a refused legal move or the time limit makes the exit status 1.

Stalls. A fault's stall is the longest time for which any of its service's four groups went without an
acknowledged move during a timed round. It includes the wait for the update, and a player's 0.15 s pause.
Stalls depend on the machine's load, so a missed target is shown but does not change the exit status.
"""
