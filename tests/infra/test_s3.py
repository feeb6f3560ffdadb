"""What Amazon S3 has that a folder lacks: regions, roles, throttling and versions."""

from datetime import UTC, datetime, timedelta

import pytest
from minio.versioningconfig import VersioningConfig

from jurat.infra.connections import blobs_of
from jurat.infra.errors import Unavailable
from jurat.infra.s3 import S3Blobs, client_of
from jurat.infra.settings import Settings
from tests.support.counting_server import CountingServer, Reply

KEYS = {"s3_access_key": "jurat", "s3_secret_key": "sesame"}
DONE = Reply(body=b"", headers={"ETag": "1"})


def refusal(status, code):
    body = f"<Error><Code>{code}</Code><Message>No.</Message></Error>"
    return Reply(status, body, {"Content-Type": "application/xml"})


@pytest.mark.parametrize(
    ("host", "given", "region"),
    [
        ("s3.eu-west-2.amazonaws.com", None, "eu-west-2"),
        ("s3.cn-north-1.amazonaws.com.cn", None, "cn-north-1"),
        ("s3.example", None, "us-east-1"),
        ("s3.example", "garage", "garage"),
    ],
)
def test_a_request_is_signed_for_the_region_in_amazons_address(host, given, region):
    client = client_of(Settings(s3_url=f"https://{host}/bucket", s3_region=given, **KEYS))
    assert f"%2F{region}%2Fs3%2F" in client.presigned_get_object("bucket", "key")


def test_a_throttled_request_is_repeated_and_a_refused_one_is_not():
    with CountingServer(lambda it: refusal(503, "SlowDown") if it.number == 1 else DONE) as server:
        blobs = blobs_of(Settings(s3_url=f"{server.url}/bucket", **KEYS))
        blobs.write("t/a", b"bytes")
        assert [it.body.endswith(b"bytes") for it in server.requests] == [True, True]
        server.script = lambda _: refusal(403, "AccessDenied")
        with pytest.raises(Unavailable, match="AccessDenied"):
            blobs.write("t/a", b"bytes")
        assert server.count == 3


def test_a_roles_keys_are_fetched_and_renewed(monkeypatch):
    def issue(request):
        end = datetime.now(UTC) + timedelta(hours=request.number - 1)
        keys = {"AccessKeyId": "jurat", "SecretAccessKey": "sesame", "Token": str(request.number)}
        return Reply(body=keys | {"Expiration": f"{end:%Y-%m-%dT%H:%M:%SZ}"})

    with CountingServer(issue) as issuer, CountingServer(lambda _: DONE) as server:
        for other_source in ("AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI"):
            monkeypatch.delenv(other_source, raising=False)
        monkeypatch.setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", issuer.url)
        settings = Settings(s3_url=f"{server.url}/bucket", s3_use_role=True)
        blobs = blobs_of(settings)
        for _ in range(3):
            blobs.write("t/a", b"bytes")
        assert [it.headers["x-amz-security-token"] for it in server.requests] == ["1", "2", "2"]
        issuer.script = lambda _: Reply(403)
        with pytest.raises(Unavailable, match="AWS role"):
            blobs_of(settings).write("t/a", b"bytes")


def test_a_server_that_will_not_say_whether_it_keeps_versions_still_deletes(caplog):
    def script(request):
        return refusal(403, "AccessDenied") if request.method == "GET" else Reply(204, b"")

    with CountingServer(script) as server:
        blobs_of(Settings(s3_url=f"{server.url}/bucket", **KEYS)).delete("t/a")
    assert server.requests[-1].method == "DELETE" and "deleted files stay" in caplog.text


@pytest.mark.long
def test_deleting_from_a_versioned_bucket_leaves_no_version(s3):
    def kept():
        return {it.object_name for it in s3.client.list_objects(bucket, recursive=True, include_version=True)}

    blobs = S3Blobs(s3.client, f"{s3.url}/{(bucket := s3.new_bucket())}")
    blobs.write("t/a", b"from before versioning")
    s3.client.set_bucket_versioning(bucket, VersioningConfig("Enabled"))
    for key in ("t/a", "t/ab", "t/v/original", "t/v/text") * 2:
        blobs.write(key, b"secret")
    s3.client.remove_object(bucket, "t/v/text")
    assert "t/v/text" in kept()
    blobs.delete("t/a")
    blobs.delete_under("t/v")
    assert kept() == {"t/ab"}
