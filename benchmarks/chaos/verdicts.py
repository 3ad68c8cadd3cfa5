"""The guarantees, each judged from the evidence alone."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from benchmarks.chaos.evidence import Evidence
from parlour_protocol.log import FeedLine

_SEAT_LOST = frozenset({"SeatFreed", "SeatGivenUp", "BotSteppedIn", "GameAbandoned"})


@dataclass(frozen=True)
class Verdict:
    guarantee: str
    checked: int
    breaches: list[str]

    @property
    def holds(self) -> bool:
        """Whether the guarantee held. A check with nothing to look at does not pass."""
        return self.checked > 0 and not self.breaches


def judge(evidence: Evidence) -> list[Verdict]:
    log = [FeedLine.model_validate_json(line) for lines in evidence.log.values() for line in lines]
    # By service and key: the game and version at which each use of the key ended.
    commits: defaultdict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)
    versions: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for line in log:
        versions[line.service, line.stream].append(line.version)
        if line.last:
            commits[line.service, line.command_id.partition(".")[0]].append((line.stream, line.version))

    misplaced = [
        f"{told} is in the log at {found}"
        for told in evidence.acknowledged
        if (found := commits.get((told.service, told.key), [])) != [(told.game, told.version)]
    ]
    repeated = [f"{key} is at {places}" for key, places in commits.items() if len(places) > 1]
    gaps = [
        f"{game} goes from version {before} to {after}"
        for game, numbers in versions.items()
        for before, after in pairwise([0, *numbers])
        if after != before + 1
    ]
    backwards = [
        f"{game} was shown at version {before}, then {after}"
        for game, shown in evidence.sockets
        for before, after in pairwise(shown)
        if after <= before
    ]
    behind = [subscriber for subscriber, has_converged in evidence.converged if not has_converged]
    ended = [process for process, has_lasted in evidence.processes if not has_lasted]
    unseated = [
        f"{line.type} in {line.service} {line.stream} at version {line.version}"
        for line in log
        if line.type in _SEAT_LOST
    ]
    differing = [
        f"{service} line {number}: the log has {ours!r:.120}, and JetStream {theirs!r:.120}"
        for service, lines in evidence.log.items()
        for number, (ours, theirs) in enumerate(zip_longest(lines, evidence.jetstream.get(service, [])), 1)
        if ours != theirs
    ]
    return [
        Verdict("Acknowledged commands are logged once, as told", len(evidence.acknowledged), misplaced),
        Verdict("No key is applied twice", len(commits), repeated),
        Verdict("Versions have no gap", len(log), gaps),
        Verdict("Updates never go backwards", sum(len(shown) for _, shown in evidence.sockets), backwards),
        Verdict("Every subscriber converges", len(evidence.converged), behind),
        Verdict("No seat is forfeited or taken by a bot", len(versions), unseated),
        Verdict("JetStream equals the log", len(log), differing),
        Verdict("No process ends by itself", len(evidence.processes), ended),
        Verdict("Every game goes on to the end of the run", evidence.games, evidence.errors),
    ]
