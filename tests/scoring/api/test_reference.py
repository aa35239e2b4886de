import re

import jsonschema
import pytest
from django.core.management import call_command

from tests.builders import NAMES, Table, call, facts, misdeal, solo


def json_schema(node):
    """OpenAPI 3.0 writes `nullable` where JSON Schema has a type. Objects are closed, so nothing goes undocumented."""
    if isinstance(node, list):
        return [json_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    plain = {key: json_schema(value) for key, value in node.items() if key != "nullable"}
    if "properties" in plain:
        plain["additionalProperties"] = False
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") else plain


def test_the_openapi_document_is_valid_and_generates_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")


@pytest.mark.django_db
def test_real_answers_are_as_the_openapi_document_describes_them(client):
    document = client.get("/api/v1/schema/?format=json").json()
    agreed = {"kind": "scores", "scores": [2, -1, -1], "note": "x"}
    table = Table(client, solo(opening={"bid": 13, "trump": "clubs"}, call="no_friend"), misdeal(), agreed)

    for method, path, answer in [
        ("post", "score/", call(client, "POST", "score/", {"deals": [facts(), misdeal()]})),
        ("post", "score/", call(client, "POST", "score/", {"deals": [1]})),
        ("post", "games/", call(client, "POST", "games/", {"players": NAMES})),
        ("post", "games/{id}/adjustments/", table.penalise()),
        ("post", "games/{id}/deals/", table.send("a", number=4)),
        ("post", "games/{id}/deals/", table.send("b", number=4)),
        ("patch", "games/{id}/deals/{key}/", table.call("PATCH", "deals/a/", {"version": 1, "bid": 14})),
        ("get", "games/{id}/deals/{key}/history/", table.call("GET", "deals/a/history/")),
        ("put", "games/{id}/rules/", table.call("PUT", "rules/", {"rules": "standard"})),
        ("get", "games/{id}/", table.call("GET")),
    ]:
        responses = document["paths"][f"/api/v1/{path}"][method]["responses"]
        schema = responses.get(str(answer.status_code), responses["4XX"])["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator(json_schema(schema | {"components": document["components"]})).validate(
            answer.json()
        )


def test_the_reference_loads_nothing_from_another_host(client):
    page = client.get("/api/v1/docs/").text
    script = client.get("/api/v1/docs/?script").text

    addresses = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(addresses) >= 3
    for address in addresses:
        assert re.match("/[^/]", address)
        answer = client.get(address)
        assert answer.status_code == 200
        assert b"".join(answer)
    assert "/api/v1/schema/" in script
    assert '"validatorUrl": null' in script  # otherwise Swagger UI fetches a badge from swagger.io
    assert not re.search("https?://", page + script)
