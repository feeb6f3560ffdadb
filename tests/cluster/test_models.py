import json

from typer.testing import CliRunner

from cluster.cli.app import app
from jurat.infra.errors import InvalidInput
from tests.support.scripted_models import ScriptedModel


def test_the_operator_adds_lists_rotates_and_removes_a_model(stores, database_url):
    variables = {"JURAT_DATA": str(stores.data), "JURAT_DATABASE_URL": database_url, "THE_KEY": "first-key"}

    def model(*arguments, **options):
        return CliRunner(env=variables).invoke(app, ["model", *arguments], **options)

    def listed():
        return json.loads(model("list", "--json").stdout)["items"]

    address = ["--base-url", "https://models.test/v1/", "--no-check"]
    assert model("add", "big", *address, "--role", "judge", "--key-env", "THE_KEY").exit_code == 0
    try:
        assert model("rotate", "big", "--key-stdin", input="second-key\n").exit_code == 0
        (big,) = listed()
        assert (big["base_url"], big["roles"], big["revision"]) == ("https://models.test/v1", ["judge"], 2)
        assert big["has_key"] and "-key" not in repr(big) and "big" in model("list").stdout
        for wrong in (["--role", "poet"], ["--key-env", "NO_SUCH_VARIABLE"], ["--parameters", "{"]):
            assert isinstance(model("add", "big", *address, *wrong).exception, InvalidInput)
        with ScriptedModel(api_key="sesame") as server:
            added = model("add", "big", "--base-url", server.base_url, "--parameters", '{"seed": 1}')
            assert "HTTP 401: Incorrect API key" in added.output and model("check", "big").exit_code == 1
            model("rotate", "big", "--key-stdin", input="sesame\n")
            assert (model("check", "big").exit_code, server.test_calls[-1]["seed"]) == (0, 1)
    finally:
        assert model("remove", "big").exit_code == 0
    assert listed() == []
