"""The board editor, as a person works it."""

import re

from playwright.async_api import expect


def new_group(name):
    return {"Group": "A new group…", "New group's name": name}


class EditorPage:
    def __init__(self, page):
        self.page = page
        self.form = page.get_by_role("dialog")
        self.question = page.locator("dialog:not(.editor-form)")
        self.checks = page.get_by_role("region", name="Checks")
        self.inspector = page.get_by_role("region", name="Selected square")
        self.playtest = page.locator(".playtest")

    @property
    def board_id(self):
        return int(self.page.url.rpartition("=")[2])

    def square(self, position):
        return self.page.locator(f'.track-square[data-position="{position}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def fill(self, fields, within=None):
        for label, value in fields.items():
            field = (within or self.form).get_by_label(label, exact=True).last
            is_choice = await field.evaluate("field => field.tagName == 'SELECT'")
            await (field.select_option(label=str(value)) if is_choice else field.fill(str(value)))

    async def save(self, fields):
        await self.fill(fields)
        await self.form.locator(".primary").click()
        await expect(self.form).to_have_count(0)

    async def begin(self, source, fields):
        await self.page.get_by_role("button", name=re.compile(f"^{source}")).click()
        await self.save(fields)
        await expect(self.square(0)).to_be_visible()

    async def add(self, noun, fields):
        await self.button(f"New {noun}").click()
        await self.save(fields)

    async def edit(self, position):
        await self.square(position).click()
        await self.inspector.get_by_role("button", name="Edit").click()

    async def submit(self, fields):
        """Presses Save, for a form that will stay open."""
        await self.fill(fields)
        await self.button("Save").click()

    async def answer(self, label):
        await self.question.get_by_role("button", name=label).click()
        await expect(self.question).to_have_count(0)

    def field(self, label):
        return self.form.get_by_label(label, exact=True)

    async def holds(self, titles):
        for position, title in titles.items():
            await expect(self.square(position)).to_have_attribute("title", title)

    async def start_playtest(self, fields):
        await self.button("Play-test").click()
        await self.fill(fields, self.playtest)
        await self.button("Start play-test").press("Enter")

    async def document(self):
        return await (await self.page.request.get(f"/api/v1/boards/{self.board_id}")).json()

    async def export(self, label):
        async with self.page.expect_download() as saving:
            await self.button(f"Export {label}").click()
        return (await (await saving.value).path()).read_bytes()

    async def import_file(self, name, content):
        await self.preview_file(name, content)
        await self.button("Import 1 board").click()

    async def preview_file(self, name, content):
        async with self.page.expect_file_chooser() as choosing:
            await self.button("Import a file").click()
        await (await choosing.value).set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def forgive_failed_requests(self):
        """Chromium logs each as an error."""
        self.page.errors[:] = [error for error in self.page.errors if "Failed to load resource" not in error]
