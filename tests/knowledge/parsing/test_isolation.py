import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

from jurat.knowledge.extraction import CorruptFile, EncryptedFile, OversizedFile, ParserTimeout
from jurat.knowledge.parsing.isolation import IsolatedParser, Limits
from tests.knowledge.parsing.builders import word
from tests.knowledge.parsing.reading import read
from tests.support.files import hanging_pdf, pdf


@pytest.fixture
def parser_with(tmp_path):
    with ExitStack() as parsers:

        def parser_with(**limits):
            parser = parsers.enter_context(closing(IsolatedParser(Limits(**limits))))

            def parse(name: str, data: bytes, **options):
                (tmp_path / "file").write_bytes(data)
                return parser.parse(tmp_path / "file", name, **options)

            return parse

        yield parser_with


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def test_the_result_and_the_kind_of_error_cross_from_the_child(parser_with):
    parse, sealed = parser_with(), pdf(["1. Fees", "违约金"], password="sesame")
    with pytest.raises(EncryptedFile):
        parse("a.pdf", sealed)
    with pytest.raises(CorruptFile):
        parse("a.pdf", b"%PDF-1.7")
    assert parse("a.pdf", sealed, password="sesame") == read("a.pdf", sealed, password="sesame")
    assert parse("a.txt", b"Fee\0 due\b.").text == "Fee  due\b."


def test_a_file_that_hangs_its_parser_fails_alone(parser_with):
    parse = parser_with(seconds=2)
    with pytest.raises(ParserTimeout, match="timed out after 2 s"):
        parse("a.pdf", hanging_pdf())
    assert parse("a.txt", b"Next.").text == "Next."


def test_a_file_that_needs_too_much_memory_fails_alone(parser_with):
    parse = parser_with(memory_mb=200)
    with pytest.raises(OversizedFile, match="memory limit of 200 MB"):
        parse("a.docx", word("<w:p/>" * 5_000_000))
    assert parse("a.txt", b"Next.").text == "Next."


def test_the_child_dies_with_a_killed_parent_even_inside_native_code(tmp_path):
    (tmp_path / "a.pdf").write_bytes(hanging_pdf())
    script = (
        "import sys, pathlib; from jurat.knowledge.parsing.isolation import IsolatedParser, Limits;"
        "IsolatedParser(Limits()).parse(pathlib.Path(sys.argv[1]), 'a.pdf')"
    )

    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    with psutil.Popen(
        [sys.executable, "-c", script, os.fspath(tmp_path / "a.pdf")], stdin=subprocess.DEVNULL
    ) as parent:
        try:
            [child] = until(parent.children)
            until(lambda: child.cpu_times().user > 1)
        finally:
            parent.kill()
    assert until(lambda: has_ended(child))
