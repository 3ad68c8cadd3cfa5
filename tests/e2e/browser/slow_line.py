"""A connection whose delay a test controls."""

import json


class SlowLine:
    """Sits between a page and the real gateway. Once held, it keeps frames in both directions, in order."""

    def __init__(self):
        self.held = None
        self.alter = lambda frame: frame
        self.commands = []

    def connect(self, page_end):
        server_end = page_end.connect_to_server()

        def from_page(frame):
            if command := json.loads(frame).get("command"):
                self.commands.append(command)
            self._pass(server_end, frame)

        page_end.on_message(from_page)
        server_end.on_message(lambda frame: self._pass(page_end, self.alter(frame)))

    def _pass(self, end, frame):
        if self.held is None:
            end.send(frame)
        else:
            self.held.append((end, frame))

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for end, frame in held:
            end.send(frame)
