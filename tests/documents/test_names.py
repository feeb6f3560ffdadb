from unicodedata import normalize

from tests.support.files import archive

NFC, NFD = (normalize(form, "Société/Résumé.txt") for form in ("NFC", "NFD"))


def names(collection):
    return [it.document for it in collection.documents()]


def test_a_name_in_either_unicode_form_is_one_document(collection):
    first = collection.upload(NFD, b"The rent is 5.")
    second = collection.upload(NFC, b"The rent is 6.")
    assert second.document == first.document == NFD and second.version_id != first.version_id
    assert names(collection) == [NFD]
    for scope in ({"documents": [NFC]}, {"filter": {"path": "Société"}}, {"filter": {"name": "résumé"}}):
        readiness = collection.readiness(wait=120, **scope)
        assert (readiness.outcome, readiness.total) == ("READY", 1)
    (hit,) = collection.search("rent", documents=[NFC], require={"documents": [NFC]}).hits
    assert hit.version_id == second.version_id
    collection.delete(NFC)
    for name in (NFC, NFD):
        collection.upload("all.zip", archive({name: "The fee is 7."}))
        assert names(collection) == [f"all.zip/{NFC}"]


def test_documents_that_an_earlier_release_stored_under_both_forms_can_each_be_reached(platform, collection):
    kept = collection.upload(NFC, b"One.").version_id
    twin = collection.upload("twin.txt", b"Two.").version_id
    platform.sql(f"UPDATE documents SET name = '{NFD}' WHERE version_id = '{twin}'")
    assert [collection.upload(*it).version_id for it in ((NFC, b"One."), (NFD, b"Two."))] == [kept, twin]
    collection.delete(NFD)
    assert names(collection) == [NFC]
