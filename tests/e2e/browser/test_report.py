"""The page that `parlour report` writes, opened from the disk on a phone."""

import asyncio

import pytest

from parlour_cli.report.page import report_of
from tests.harness.reports import AWKWARD, game_rows, write_tables

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_it_asks_for_nothing_shows_every_plot_and_is_accessible(browser, audit, tmp_path):
    tables = write_tables(tmp_path / "tables", [game_rows(0, kind=AWKWARD, reason=f"{AWKWARD}\x01")])
    report = await asyncio.to_thread(report_of, tables, AWKWARD)
    (file := tmp_path / "report.html").write_text(report.html, encoding="utf-8")
    requests, logged = [], []
    async with await browser.new_page(viewport={"width": 360, "height": 700}) as page:
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda line: logged.append(line.text))
        await page.goto(file.as_uri())

        assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
        assert logged == []
        assert await page.locator("h1, h2").all_inner_texts() == [AWKWARD, AWKWARD]
        assert (
            await page.evaluate("[...document.images].filter(it => it.naturalWidth).length")
            == report.plots
            > 0
        )
        await page.evaluate("for (const it of document.querySelectorAll('details')) it.open = true")
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
        await audit(page, "figure")
