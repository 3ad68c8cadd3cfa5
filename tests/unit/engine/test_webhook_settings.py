import pytest

from parlour_engine.runtime.settings import ServiceSettings, webhook_key
from parlour_process.settings import load
from tests.harness.webhooks import SECRET

URL = "https://studio.example/hooks?key=hush"


@pytest.fixture
def loaded(monkeypatch):
    def loaded(url, secret):
        monkeypatch.setenv("PARLOUR_NATS_URL", "nats://127.0.0.1")
        monkeypatch.setenv("PARLOUR_DATABASE_URL", "postgresql://127.0.0.1/parlour")
        monkeypatch.setenv("PARLOUR_WEBHOOK_URL", url)
        monkeypatch.setenv("PARLOUR_WEBHOOK_SECRET", secret)
        return load(ServiceSettings)

    return loaded


@pytest.mark.parametrize(
    ("url", "secret", "fault"),
    [
        ("studio.example/hush", SECRET, "PARLOUR_WEBHOOK_URL: must be http"),
        ("ftp://studio.example/hush", SECRET, "PARLOUR_WEBHOOK_URL: must be http"),
        ("https://studio.example:hush/", SECRET, "PARLOUR_WEBHOOK_URL: must be http"),
        (URL, "", "PARLOUR_WEBHOOK_SECRET: must be set"),
        (URL, "whsec_hush", "PARLOUR_WEBHOOK_SECRET: must be whsec_"),
        (
            URL,
            "hush, this is long enough but it is not base64 at all",
            "PARLOUR_WEBHOOK_SECRET: must be whsec_",
        ),
    ],
)
def test_a_bad_url_or_secret_is_named_and_not_shown(loaded, url, secret, fault):
    with pytest.raises(SystemExit, match=f"^{fault}") as raised:
        loaded(url, secret)
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize("secret", [SECRET, SECRET.rstrip("="), SECRET.removeprefix("whsec_")])
def test_a_secret_is_read_as_receivers_read_it(loaded, secret):
    settings = loaded(URL, secret)
    assert settings.webhook_url.get_secret_value() == URL
    assert webhook_key(settings.webhook_secret) == bytes(range(32))
