from tests.support.platforms import problem


def test_notes_have_links_backlinks_and_a_graph(http, base, client, collection):
    notes = {
        "Playbook": "# Playbook\n\nCap liability as [[clauses/Liability|agreed]] and see [[Missing note]].",
        "clauses/Liability": "The cap is twelve months of fees. Back to [[playbook]].",
    }
    for title, text in notes.items():
        assert http.put(f"{base}/notes/{title}", content=text).json()["document"] == f"{title}.md"

    note = http.get(f"{base}/notes/Playbook?wait=120").json()
    assert note["markdown"] == notes["Playbook"]
    assert [link["target"] for link in note["links"]["items"]] == ["clauses/Liability.md", None]
    (backlink,) = note["backlinks"]["items"]
    assert backlink["source"] == "clauses/Liability.md"
    assert client.text(backlink["version_id"])[backlink["start"] : backlink["end"]] == "[[playbook]]"
    assert len(http.get(f"{base}/links").json()["items"]) == 3

    hits = collection.search("Playbook", routes=["graph"]).hits
    assert any(hit.document == "clauses/Liability.md" for hit in hits)

    assert http.delete(f"{base}/notes/clauses/Liability").status_code == 204
    assert http.get(f"{base}/notes/Playbook").json()["backlinks"]["items"] == []
    problem(http.get(f"{base}/notes/clauses/Liability"), 404)
