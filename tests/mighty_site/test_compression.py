"""What is compressed, and how."""

import pytest
from django.templatetags.static import static

NAMED = 0b1000  # the gzip header's flag for a file name, which is where Django puts its padding


@pytest.mark.django_db
def test_pages_are_padded_to_hide_their_secrets_lengths_and_static_files_are_not(client):
    page, script = (client.get(path, headers={"Accept-Encoding": "gzip"}) for path in ("/", static("js/dom.js")))
    assert [one["Content-Encoding"] for one in (page, script)] == ["gzip", "gzip"]
    assert [one.getvalue()[3] & NAMED for one in (page, script)] == [NAMED, 0]
