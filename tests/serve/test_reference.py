import lxml.html
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import BaseModel, Field

from serve.gateway import reference
from serve.gateway.routing import include_all

MARKUP = '<script src="https://example.org/a.js"></script>'


class Note(BaseModel):
    text: str = Field(default=MARKUP, description=MARKUP, max_length=90)


def test_the_reference_lists_routes_as_text_and_loads_only_its_own_style():
    api = FastAPI()

    @api.post("/notes", description=MARKUP, tags=[MARKUP])
    def add_note(note: Note, limit: int = 5) -> list[Note]: ...

    include_all(api, [reference.routes()])
    http = TestClient(api)
    reply = http.get("/reference")
    page = lxml.html.fromstring(reply.text)

    assert "default-src 'none'" in reply.headers["content-security-policy"]
    for words in ("POST /notes", "Body: Note", "200 list of Note", "string (length ≤ 90)", MARKUP):
        assert words in page.text_content()
    assert page.xpath("//script | //*[@src] | //style | //*[@style]") == []
    assert {link[1:] for link in page.xpath("//@href") if link[0] == "#"} <= set(page.xpath("//@id"))
    [style] = page.xpath("//link/@href")
    assert http.get(style).headers["content-type"].startswith("text/css")
