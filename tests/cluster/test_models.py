import json

from typer.testing import CliRunner

from cluster.cli.app import app
from jurat.infra.errors import InvalidInput


def test_the_operator_adds_lists_rotates_and_removes_a_model(stores, database_url):
    variables = {"JURAT_DATA": str(stores.data), "JURAT_DATABASE_URL": database_url, "THE_KEY": "first-key"}

    def model(*arguments, **options):
        return CliRunner(env=variables).invoke(app, ["model", *arguments], **options)

    def listed():
        return json.loads(model("list", "--json").stdout)["items"]

    address = ["--base-url", "https://models.test/v1/"]
    assert model("add", "big", *address, "--role", "judge", "--key-env", "THE_KEY").exit_code == 0
    try:
        assert model("rotate", "big", "--key-stdin", input="second-key\n").exit_code == 0
        (big,) = listed()
        assert (big["base_url"], big["roles"], big["revision"]) == ("https://models.test/v1", ["judge"], 2)
        assert big["has_key"] and "-key" not in repr(big) and "big" in model("list").stdout
        for wrong in (["--role", "poet"], ["--key-env", "NO_SUCH_VARIABLE"]):
            assert isinstance(model("add", "big", *address, *wrong).exception, InvalidInput)
    finally:
        assert model("remove", "big").exit_code == 0
    assert listed() == []
