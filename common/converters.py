from django.urls.converters import IntConverter


class Id(IntConverter):
    """`<id:name>` in a URL: a number that any database can hold."""

    regex = "[0-9]{1,15}"
