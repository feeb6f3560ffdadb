"""The names by which actors and deployments are found. Handles die, so nobody keeps one for long."""

NAMESPACE = "jurat"
APPLICATION = "jurat"
EMBEDDER = "embedder"
RERANKER = "reranker"
INGEST_WORKER = "ingest-worker"
TICKER = "ticker"


def index_shard(number: int) -> str:
    return f"index-shard-{number}"
