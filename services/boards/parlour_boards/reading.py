"""The RPC handlers that read boards, and the setup that copies one into a new game."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import TypeVar

from parlour_boards import jobs
from parlour_boards.design import creation, documents
from parlour_boards.design.state import Design
from parlour_boards.design.templates import TEMPLATE_NAMES, template
from parlour_boards.design.themes import THEMES
from parlour_boards.game import views
from parlour_boards.repository import BoardRepository
from parlour_engine.core.events import Event
from parlour_engine.core.views import admit, scene
from parlour_engine.runtime.service import CallHandler, GameService
from parlour_protocol import rpc
from parlour_protocol.boards.documents import Catalogue
from parlour_protocol.boards.game import BoardsOptions
from parlour_protocol.boards.requests import TemplateName

T = TypeVar("T")

# A replica of a lower feature level would count a game on any template among those on the classic one.
_TEMPLATE_OPTION_LEVEL = 2


class ReadCalls:
    """Each method that takes a call answers the call of its name."""

    def __init__(self, boards: BoardRepository, service: GameService) -> None:
        self._boards = boards
        self._service = service
        self._workers = service.replica.workers

    def calls(self) -> dict[str, CallHandler]:
        methods = (
            self.list_boards,
            self.catalogue,
            self.read_board,
            self.validate,
            self.analyse,
            self.export,
            self.game_board,
        )
        return {method.__name__: method for method in methods}

    async def list_boards(self, call: rpc.Call, _expires: int) -> bytes:
        return (
            await self._boards.page(call.params["owner"], call.params["before"], call.params["limit"])
        ).to_json()

    async def catalogue(self, _call: rpc.Call, _expires: int) -> bytes:
        return _catalogue()

    async def read_board(self, call: rpc.Call, _expires: int) -> bytes:
        return documents.document(await self._design(call)).to_json()

    async def validate(self, call: rpc.Call, expires: int) -> bytes:
        return await self._in_worker(call.params["caller"], expires, jobs.validate, await self._design(call))

    async def analyse(self, call: rpc.Call, expires: int) -> bytes:
        design = await self._design(call)
        return await self._in_worker(
            call.params["caller"], expires, jobs.analyse, design, call.params["jail"]
        )

    async def export(self, call: rpc.Call, expires: int) -> bytes:
        design = await self._design(call)
        return await self._in_worker(
            call.params["caller"], expires, jobs.export, design, call.params["format"]
        )

    async def game_board(self, call: rpc.Call, _expires: int) -> bytes:
        match = await self._service.queries.latest(call.stream)
        admit(match, call.params["player"])
        return views.board(match.game, scene(self._service.rules, match)).to_json()

    async def setup(self, options: BoardsOptions, creator: str, expires: int) -> Sequence[Event]:
        if options.template:
            await self._service.replica.features.require(_TEMPLATE_OPTION_LEVEL)
        if options.board_id is None:
            return _template_for_play(options.template or "classic")
        design = await self._boards.get(options.board_id)
        return await self._in_worker(creator, expires, jobs.copy_for_play, design, options.allow_gaps)

    async def _design(self, call: rpc.Call) -> Design:
        return await self._boards.get(call.params["id"], call.params.get("version"))

    async def _in_worker(
        self, caller: str, expires: int, job: Callable[..., T], design: Design, *more: Hashable
    ) -> T:
        return await self._workers.share(
            (job, design.id, design.version, *more), caller, expires, job, design, *more
        )


@cache
def _catalogue() -> bytes:
    templates = {str(name): creation.unsaved(template(name)).summary() for name in TEMPLATE_NAMES}
    return Catalogue(templates=templates, themes=list(THEMES.values())).to_json()


@cache
def _template_for_play(name: TemplateName) -> Sequence[Event]:
    return jobs.copy_for_play(creation.unsaved(template(name)), allow_gaps=False)
