"""The RPC handlers that import a file."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from parlour_boards import jobs
from parlour_boards.design import documents
from parlour_boards.editing import envelope_of
from parlour_boards.repository import BoardRepository
from parlour_engine.runtime.background.workers import Workers
from parlour_engine.runtime.service import CallHandler
from parlour_protocol import rpc
from parlour_protocol.boards.documents import Imported

T = TypeVar("T")


class ImportCalls:
    def __init__(self, boards: BoardRepository, workers: Workers) -> None:
        self._boards = boards
        self._workers = workers

    def calls(self) -> dict[str, CallHandler]:
        return {
            "import_boards": self._store,
            "import_mapped": self._store,
            "try_import": partial(self._run, jobs.try_import),
            "preview_import": partial(self._run, jobs.preview_import),
        }

    async def _store(self, call: rpc.Call, expires: int) -> bytes:
        result = await self._run(jobs.read, call, expires)
        designs = await self._boards.add(envelope_of(call, expires), result.boards)
        boards = list(map(documents.document, designs))
        return Imported(boards=boards, warnings=result.warnings, **dict(result.reading)).to_json()

    async def _run(self, job: Callable[[bytes, str | None, list[str]], T], call: rpc.Call, expires: int) -> T:
        assert call.player is not None
        name, mapping = call.params.get("name"), call.params.get("map", [])
        return await self._workers.run(call.player.id, expires, job, call.body, name, mapping)
