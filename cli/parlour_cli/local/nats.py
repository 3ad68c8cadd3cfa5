"""The data folder's own NATS server, with JetStream."""

import socket

from parlour_cli.local import orphans
from parlour_cli.local.child import Child
from parlour_cli.local.folder import DataFolder, write_private
from parlour_cli.local.ports import LOOPBACK
from parlour_cli.local.programs import nats_program


class Nats(Child):
    def __init__(self, folder: DataFolder, port: int, password: str) -> None:
        self.client_url = f"nats://parlour:{password}@{LOOPBACK}:{port}"
        self._folder = folder
        self._port = port
        self._password = password
        self._tag = folder.tag
        command = [
            str(nats_program()),
            orphans.nats_mark(self._tag),
            f"--config={folder.nats_config}",
            f"--addr={LOOPBACK}",
            f"--port={port}",
            "--jetstream",
            f"--store_dir={folder.nats_store}",
        ]
        super().__init__("nats", command, {}, folder.logs / "nats.log")

    def start(self) -> None:
        # In a file, because every user of the machine can read a command line.
        login = f'authorization {{ user: parlour, password: "{self._password}" }}\n'
        write_private(self._folder.nats_config, login)
        self._folder.nats_store.mkdir(mode=0o700, exist_ok=True)
        super().start()

    def is_ready(self) -> bool:
        """Whether NATS greets clients by our tag, which it does once JetStream has recovered its store."""
        try:
            with socket.create_connection((LOOPBACK, self._port), 1) as link, link.makefile("rb") as lines:
                return self._tag.encode() in lines.readline(8192)
        except OSError:
            return False
