import re

from django.core.management import call_command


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
