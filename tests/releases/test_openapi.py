import gzip
import json
from pathlib import Path

import pytest

from tools.site import ROOT

REGENERATE = "python manage.py spectacular --format openapi-json --file docs/openapi.json"


def test_the_committed_document_is_the_one_that_the_site_serves(client):
    committed = json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"))
    is_current = json.loads(client.get("/api/v1/schema/?format=json").content) == committed
    assert is_current, f"The API has changed. Run `{REGENERATE}`, and check that the difference only adds."


# The last is a digest of an enum's values, which are themselves compared.
MAY_CHANGE = ("description", "summary", "x-spec-enum-id")


def followed(schema, document):
    return document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def losses(old, new, documents, path=""):
    """What `old` promised and `new` does not. Wording may change, and a free-form object may gain a shape."""
    if isinstance(old, dict) and isinstance(new, dict):
        if old.get("$ref") != new.get("$ref"):
            old, new = followed(old, documents[0]), {"additionalProperties": {}} | followed(new, documents[1])
        for key, value in old.items():
            if key not in new:
                yield f"{path}/{key}"
            elif not (key in MAY_CHANGE and isinstance(value, str)):
                yield from losses(value, new[key], documents, f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{path}: {one}" for one in old if all(any(losses(one, other, documents)) for other in new))
    elif old != new:
        yield f"{path}: {old} became {new}"


@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("*-openapi.json.gz")), ids=lambda one: one.name)
def test_the_document_has_only_gained_since_each_release(release):
    released = json.loads(gzip.decompress(release.read_bytes()))
    committed = json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"))
    assert list(losses(released, committed, (released, committed))) == []

    del committed["paths"]["/api/v1/score/"]
    assert list(losses(released, committed, (released, committed))) == ["/paths//api/v1/score/"]
