import pytest

from jurat.infra.errors import Misconfigured
from jurat.infra.settings import load_settings


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("JURAT_MAX_UPLOAD_MB", "lots", "JURAT_MAX_UPLOAD_MB: Input should be a valid integer"),
        ("JURAT_DATABSE_URL", "x", "did you mean JURAT_DATABASE_URL"),
        ("JURAT_DATABASE_URL", "mysql://me:hunter2@db/x", "JURAT_DATABASE_URL: must look like postgresql://"),
        ("JURAT_REDIS_URL", "localhost:6379", "JURAT_REDIS_URL: must look like redis://"),
        ("JURAT_S3_URL", "https://s3.example/bucket", "needs JURAT_S3_ACCESS_KEY"),
        ("JURAT_EGRESS_ALLOW", "10.0.0.0/8, intranet", "JURAT_EGRESS_ALLOW"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(Misconfigured, match=message) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)
