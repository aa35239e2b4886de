"""Sentences that are translated when shown, so that pure code can write them without Django."""

from collections.abc import Callable


class Text:
    """An English sentence with `%(name)s` gaps. A gap may hold another Text."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Text) else value for name, value in self.values.items()
        }
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Text({self.render()!r})"


def signed(number: float, places: int = 0) -> str:
    """A score as people write it: +6, −3 or 0."""
    digits = f"{abs(number):.{places}f}" if places else str(abs(round(number)))
    if not float(digits):
        return digits
    return ("+" if number > 0 else "−") + digits
