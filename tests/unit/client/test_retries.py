import pytest

from parlour_client import ParlourError, Retries


@pytest.mark.parametrize(
    ("code", "retry_after", "attempts"),
    [("RATE_LIMITED", 3600, 1), ("RATE_LIMITED", 0.003, 4), ("UNAVAILABLE", 3600, 4)],
)
async def test_only_a_quota_that_outlasts_every_attempt_is_not_retried(code, retry_after, attempts):
    made = []

    async def attempt():
        made.append(ParlourError(code, "Later."))
        made[-1].retry_after = retry_after
        raise made[-1]

    with pytest.raises(ParlourError, match=code):
        await Retries(attempts=4, longest_pause=0.001).run(attempt)

    assert len(made) == attempts
