import logging
import re

_SLASH = r"(?:/|%(?:25)*2F)"  # an address may be quoted inside another
_SECRETS = re.compile(
    "|".join(
        [
            rf"({_SLASH}(?:g|w|t|s|n|door|table|pass|here|join|reset|v1{_SLASH}(?:tournaments|series)){_SLASH})[\w-]+",
            rf"({_SLASH}(?:c|clubs){_SLASH}_)\w+",
            r"(\b(?:again|next)=|again%3D|Bearer )[^\s&'\"]+",
            r"(DETAIL:  (?:Key \(.*?\)=|Failing row contains )).*",  # PostgreSQL quotes the row that it refused
        ]
    ),
    re.IGNORECASE,
)


class WithoutSecrets(logging.Formatter):
    """Whoever reads a log must not be handed the links that keep score."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2\3\4***", super().format(record))
