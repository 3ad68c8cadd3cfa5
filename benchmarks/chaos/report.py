"""The tables that a run ends with."""

from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.chaos.evidence import Evidence
from benchmarks.chaos.plan import FaultKind
from benchmarks.chaos.verdicts import Verdict

_TARGET_SECONDS = {FaultKind.KILL_REPLICA: 2, FaultKind.FREEZE_REPLICA: 5}
_BREACHES_SHOWN = 5


def report(evidence: Evidence, verdicts: Sequence[Verdict]) -> Iterator[str]:
    yield f"{'Fault':<20}{'Count':>6}{'Timed':>7}{'Median stall':>14}{'Longest':>10}  Target"
    for kind in FaultKind:
        row = f"{kind:<20}{evidence.faults[kind]:>6}"
        if stalls := [seconds for cause, seconds in evidence.stalls if cause is kind]:
            target = _TARGET_SECONDS[kind]
            row += f"{len(stalls):>7}{median(stalls):>12.2f} s{max(stalls):>8.2f} s"
            row += f"  under {target} s: {'met' if max(stalls) < target else 'MISSED'}"
        yield row
    yield f"\n{evidence.games} games; the room player reconnected {evidence.room_reconnections} times.\n"
    yield f"{'Guarantee':<48}{'Checked':>9}{'Breaches':>10}"
    for verdict in verdicts:
        outcome = "holds" if verdict.holds else "BROKEN" if verdict.breaches else "UNCHECKED"
        yield f"{verdict.guarantee:<48}{verdict.checked:>9,}{len(verdict.breaches):>10,}  {outcome}"
        yield from (f"    {breach}" for breach in verdict.breaches[:_BREACHES_SHOWN])
