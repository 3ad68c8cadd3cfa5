"""The RPC handlers that import a file."""

from parlour_boards import jobs
from parlour_boards.design import documents
from parlour_boards.editing import envelope_of
from parlour_boards.repository import BoardRepository
from parlour_engine.runtime.background.workers import Workers
from parlour_engine.runtime.service import CallHandler
from parlour_protocol import rpc
from parlour_protocol.boards.documents import Imported


class ImportCalls:
    def __init__(self, boards: BoardRepository, workers: Workers) -> None:
        self._boards = boards
        self._workers = workers

    def calls(self) -> dict[str, CallHandler]:
        return {"import_boards": self._store}

    async def _store(self, call: rpc.Call, expires: int) -> bytes:
        envelope = envelope_of(call, expires)
        reading = await self._workers.run(
            envelope.actor or "", expires, jobs.read, call.body, call.params.get("name")
        )
        designs = await self._boards.add(envelope, reading.boards)
        return Imported(boards=list(map(documents.document, designs)), warnings=reading.warnings).to_json()
