import pytest

from parlour_engine.runtime.settings import ServiceSettings
from parlour_process.settings import load


def test_settings_come_from_the_environment(monkeypatch):
    url = "postgresql://d"
    for name, value in {"NATS_URL": "n", "DATABASE_URL": url, "HOLD_SECONDS": "3"}.items():
        monkeypatch.setenv(f"PARLOUR_{name}", value)
    settings = load(ServiceSettings)
    assert (settings.database_url.get_secret_value(), settings.hold_seconds) == (url, 3)


def test_a_bad_setting_is_named_without_its_value(monkeypatch):
    monkeypatch.delenv("PARLOUR_NATS_URL", raising=False)
    monkeypatch.setenv("PARLOUR_CACHED_GAMES", "hunter2")
    with pytest.raises(SystemExit, match=r"(?s)PARLOUR_NATS_URL: must be set.*PARLOUR_CACHED_GAMES") as exit:
        load(ServiceSettings)
    assert "hunter2" not in str(exit.value)
