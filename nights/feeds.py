"""A night's streams say only that something has changed, and each page then asks for itself again.

So a stream, which all its watchers share and which may outlast a membership, holds no name and no secret.
"""

import json
from collections.abc import Collection

from django.utils import timezone

from common.live import Feed
from nights.desk import versions
from nights.models import Night
from nights.whereabouts import read_whereabouts


def _desk_versions(keys: Collection[str]) -> dict[str, int]:
    return {str(pk): version for pk, version in versions([int(key) for key in keys]).items()}


def _desk(key: str) -> tuple[int, str] | None:
    version = _desk_versions([key]).get(key)
    return None if version is None else (version, json.dumps({"version": version}))


def _door_revisions(keys: Collection[str]) -> dict[str, int]:
    nights = Night.objects.filter(door_key__in=keys, closed_at=None, closes_at__gt=timezone.now())
    return dict(nights.values_list("door_key", "revision"))


def _door(key: str) -> tuple[int, str] | None:
    """With `places`, a phone asks again only when its own has changed, and not at each of sixty arrivals."""
    if (night := Night.objects.filter(door_key=key).first()) is None:
        return None
    return night.revision, json.dumps({"version": night.revision, "places": read_whereabouts(night).news()})


DESK = Feed("desk", _desk_versions, _desk)  # by the night's id
DOOR = Feed("door", _door_revisions, _door)  # by the door's key, so replacing that ends its streams
