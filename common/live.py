"""Live streams, as a view sees them. The view answers with the first event; the server keeps the socket open.

Without that server the answer simply ends, and browsers fall back to asking again.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpResponse
from django.utils import translation

from common.locks import thread_lock

TOPIC_HEADER = "X-Live-Topic"
_LINE_END = re.compile(r"\s*[\r\n]\s*")

# What each viewer of a personal feed is sent. It is in pieces, so that what many of them see is kept only once.
Personal = Mapping[str, tuple[str, ...]]


def event_of(*pieces: str) -> bytes:
    return f"data: {_LINE_END.sub(' ', ''.join(pieces).strip())}\n\n".encode()


@dataclass(frozen=True)
class Feed:
    """A kind of thing that can be watched. A key that either function leaves out ends its streams.

    A personal feed is rendered once for all its viewers, and each hears only their own part, and only when it changes.
    """

    name: str
    revisions: Callable[[Collection[str]], Mapping[str, int]]
    render: Callable[[str], tuple[int, str | Personal] | None]  # the revision, and what to send

    def __post_init__(self) -> None:
        FEEDS[self.name] = self

    def response(self, key: str, viewer: str = "") -> HttpResponse:
        topic = Topic(self.name, translation.get_language() or settings.LANGUAGE_CODE, key)
        if (latest := topic.read()) is None:
            raise Http404
        revision, event = latest
        if not isinstance(event, bytes):
            if viewer not in event:
                raise Http404
            event = event_of(*event[viewer])
        headers = {
            TOPIC_HEADER: " ".join([*topic, str(revision), viewer]).strip(),
            "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        }
        return HttpResponse(event, content_type="text/event-stream", headers=headers)


FEEDS: dict[str, Feed] = {}


class Topic(NamedTuple):
    feed: str
    language: str
    key: str

    @classmethod
    def from_header(cls, header: str) -> tuple[Self, int, str]:
        """With the revision that was sent, and the viewer."""
        feed, language, key, revision, *viewer = header.split()
        return cls(feed, language, key), int(revision), "".join(viewer)

    def read(self) -> tuple[int, bytes | Personal] | None:
        """Renders once per revision, since after a restart every watcher comes back at once."""
        feed = FEEDS[self.feed]
        if (revision := feed.revisions([self.key]).get(self.key)) is None:
            return None
        cache_key = "live:" + ":".join(self)
        with thread_lock("topic", self):
            latest: tuple[int, bytes | Personal] | None = cache.get(cache_key)
            if latest is None or latest[0] < revision:
                with translation.override(self.language):
                    if (rendered := feed.render(self.key)) is None:
                        return None
                revision, shown = rendered
                latest = revision, event_of(shown) if isinstance(shown, str) else shown
                cache.set(cache_key, latest, 60)
        return latest
