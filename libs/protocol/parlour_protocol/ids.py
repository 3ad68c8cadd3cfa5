"""The formats of game ids. Only an id that has been validated here may go into a NATS subject."""

from dataclasses import dataclass

from parlour_protocol.errors import Code, Refusal

_LOWER_AND_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"


@dataclass(frozen=True)
class IdFormat:
    alphabet: str
    length: int
    # Ids that people type are read in any letter case, with spaces trimmed.
    typed_by_people: bool = False

    def spell(self, number: int) -> str:
        """Encodes a number as an id. The number must be much larger than the count of possible ids."""
        letters = []
        for _ in range(self.length):
            number, index = divmod(number, len(self.alphabet))
            letters.append(self.alphabet[index])
        return "".join(letters)

    def read(self, text: str) -> str:
        if self.typed_by_people and text.isascii():
            text = text.strip().upper() if self.alphabet.isupper() else text.strip().lower()
        if len(text) != self.length or text.strip(self.alphabet):
            raise no_such_game()
        return text


GAME_IDS: dict[str, IdFormat] = {
    "minesweeper": IdFormat(_LOWER_AND_DIGITS, 16),
    # No I, O, 0 or 1, which are taken for each other.
    "jackaroo": IdFormat("ABCDEFGHJKLMNPQRSTUVWXYZ23456789", 6, typed_by_people=True),
    "boards": IdFormat(_LOWER_AND_DIGITS, 6, typed_by_people=True),
}


def no_such_game() -> Refusal:
    return Refusal(Code.GAME_NOT_FOUND, "There is no game with that id.")


def read_kind(kind: str) -> str:
    if kind not in GAME_IDS:
        raise Refusal(Code.NOT_FOUND, f"There is no such kind of game; the kinds are {', '.join(GAME_IDS)}.")
    return kind


def read_game_id(kind: str, text: str) -> str:
    return GAME_IDS[read_kind(kind)].read(text)
