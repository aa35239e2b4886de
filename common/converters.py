from datetime import date

from django.urls.converters import IntConverter


class Id(IntConverter):
    """`<id:name>` in a URL: a number that any database can hold."""

    regex = "[0-9]{1,15}"


class IsoDate:
    """`<date:name>` in a URL, such as 2026-11-05. A day that no calendar has matches nothing."""

    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)
