import json

from tools.site import ROOT

REGENERATE = "python manage.py spectacular --format openapi-json --file docs/openapi.json"


def test_the_committed_document_is_the_one_that_the_site_serves(client):
    committed = json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"))
    is_current = json.loads(client.get("/api/v1/schema/?format=json").content) == committed
    assert is_current, f"The API has changed. Run `{REGENERATE}`, and check that the difference only adds."
