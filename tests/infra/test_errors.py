import pytest

from jurat.effects.errors import ToolUnavailable
from jurat.infra.blobs import BlobMissing
from jurat.infra.errors import DiskFull, Misconfigured, NotFound, Unavailable, cause_of
from jurat.models import ModelUnavailable
from jurat.models.chat.errors import ModelsDown


@pytest.mark.parametrize(
    "kind", [Unavailable, DiskFull, BlobMissing, ModelUnavailable, Misconfigured, OSError]
)
def test_a_cause_quotes_what_is_about_the_platform(kind):
    assert "the store" in cause_of(kind("the store"))


@pytest.mark.parametrize("kind", [ModelsDown, ToolUnavailable, NotFound, KeyError])
def test_a_cause_quotes_nothing_that_a_tenant_or_its_model_or_tool_said(kind):
    with pytest.raises(Unavailable) as caught:
        try:
            raise kind("the price is 9 million")
        except kind as error:
            raise Unavailable("It failed.") from error
    assert cause_of(caught.value).startswith(f"Unavailable: It failed. ({kind.__name__} at test_errors.py:")
    assert "million" not in cause_of(caught.value)
