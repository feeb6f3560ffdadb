import pytest

from jurat.infra import sse


def read(*pieces, **options):
    reader = sse.EventReader(**options)
    return [event for piece in pieces for event in reader.feed(piece)]


def test_an_event_is_its_id_its_name_and_one_line_of_json():
    assert sse.encode({"a": "押\n"}, "token", id=0) == 'id: 0\nevent: token\ndata: {"a":"押\\n"}\n\n'.encode()
    assert sse.encode("\u2028", ascii=True) == b'data: "\\u2028"\n\n'


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_events_are_read_whole_wherever_the_stream_is_cut(line_end):
    stream = sse.encode("a\u2028b", "token", id=1) + sse.KEEP_ALIVE + b"data:one\ndata: two\n\n"
    stream = stream.replace(b"\n", line_end)
    for cut in range(len(stream)):
        assert read(stream[:cut], b"", stream[cut:]) == [("token", '"a\u2028b"'.encode()), ("", b"one\ntwo")]


def test_by_line_needs_no_blank_line_and_holds_back_an_unfinished_one():
    assert read(b"data: 1\ndata: 2\ndata: 3", by_line=True) == [("", b"1"), ("", b"2")]
