"""The Python SDK. It speaks HTTP only, and owns nothing.

`Client(url, key).collection(name)` is where most programs start.
"""

from jurat.client.collection import Collection
from jurat.client.connection import ApiError
from jurat.client.matters import Finding, Matter
from jurat.client.platform import Client
from jurat.client.redlines import ContractRedline
from jurat.client.register import Register, RegisterPage
from jurat.client.replies import Answer, Citation, Document, Hit, Progress, Readiness, SearchResult, Stored
from jurat.client.runs import Request, Run, RunEvent, RunState

__all__ = [
    "Answer",
    "ApiError",
    "Citation",
    "Client",
    "Collection",
    "ContractRedline",
    "Document",
    "Finding",
    "Hit",
    "Matter",
    "Progress",
    "Readiness",
    "Register",
    "RegisterPage",
    "Request",
    "Run",
    "RunEvent",
    "RunState",
    "SearchResult",
    "Stored",
]
