import os

import pytest

from parlour_cli.errors import CommandError
from parlour_cli.saving import save


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "board.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(CommandError, match="No space left"):
        save(file, b"new")

    assert {path: path.read_text() for path in tmp_path.iterdir()} == {file: "old"}
