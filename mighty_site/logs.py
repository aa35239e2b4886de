import logging
import re

_SECRET_IN_PATH = re.compile(r"(/(?:g|w|join|reset)/)[\w-]+")


class WithoutSecrets(logging.Formatter):
    """Whoever reads a log must not be handed the links that keep score."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_IN_PATH.sub(r"\1***", super().format(record))
