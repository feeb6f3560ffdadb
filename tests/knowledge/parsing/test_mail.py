import struct
from email.message import EmailMessage

import compressed_rtf
import pytest

from jurat.knowledge.extraction import EncryptedFile
from tests.knowledge.parsing.builders import compound, saved, written
from tests.knowledge.parsing.reading import lines, read, where
from tests.support.files import docx, pdf


def message(subject: str, body: str, **options) -> EmailMessage:
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "legal@example.com", subject
    mail.set_content(body, **options)
    return mail


def attach(mail: EmailMessage, name: str, data: bytes) -> None:
    mail.add_attachment(data, "application", "octet-stream", filename=name)


def item(header: int, properties: dict[int, str | bytes], numbers: bytes = b"") -> dict:
    """The storage of an Outlook message or attachment."""
    streams = {"__properties_version1.0": bytes(header) + numbers}
    for key, value in properties.items():
        wide = isinstance(value, str)
        streams[f"__substg1.0_{key:04X}{'001F' if wide else '0102'}"] = (
            value.encode("utf-16-le") if wide else value
        )
    return streams


def test_an_email_gives_its_headers_its_richest_body_and_its_attachments():
    mail = message("合同草稿", "See the HTML.")
    mail.add_alternative("<p>Please <b>sign</b>.</p>", subtype="html")
    attach(mail, "主合同.pdf", pdf(["Cover.", "The cap is 125%."]))
    forwarded = message("Earlier", "Rider attached.")
    attach(forwarded, "rider.docx", docx(["No pets."]))
    mail.add_attachment(forwarded, filename="earlier.eml")
    extraction = read("a.eml", mail.as_bytes())
    assert lines(extraction)[:3] == ["From: legal@example.com", "Subject: 合同草稿", "Please sign."]
    assert (where(extraction, "125%").part, where(extraction, "125%").page) == ("主合同.pdf", 2)
    assert where(extraction, "No pets").part == "earlier.eml, rider.docx"
    assert extraction.gaps == ()


def test_an_attachment_that_cannot_be_read_is_a_gap_and_a_logo_is_not():
    mail, small = message("Files", "Attached."), saved(written("Paid", size=(300, 200)))
    attach(mail, "sealed.pdf", pdf(["Secret."], password="x"))
    mail.add_attachment(small, "image", "png", filename="logo.png", cid="<logo>")
    mail.add_attachment(small, "image", "png", filename="receipt.png")
    assert read("a.eml", mail.as_bytes()).gaps == (
        "sealed.pdf: the PDF is encrypted; give its password",
        "receipt.png: no text could be read: page 1 has no text",
    )


def test_a_body_and_headers_in_gbk_are_decoded():
    raw = (
        "Subject: 付款通知\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n"
        "--b\nContent-Type: text/plain; charset=gb2312\n\n请支付违约金。\n"
        '--b\nContent-Disposition: attachment; filename="付款明细.txt"\n\n5000\n--b--\n'
    )
    extraction = read("a.eml", raw.encode("gbk"))
    assert lines(extraction) == ["Subject: 付款通知", "请支付违约金。", "[付款明细.txt]", "5000"]


@pytest.mark.parametrize("ending", [b"\r\n", b"\r", b" \n"])
def test_line_endings_and_padding_do_not_change_the_body(ending):
    body = "The café fee is due " + "and payable " * 8 + "monthly."
    raw = message("Fee", body, cte="quoted-printable").as_bytes()
    rewritten = b"".join(line + (ending if line else ending.lstrip(b" ")) for line in raw.splitlines())
    assert lines(read("a.eml", rewritten))[-1] == body


def test_an_encrypted_email_is_refused():
    with pytest.raises(EncryptedFile, match="S/MIME"):
        read("a.eml", "MIME-Version: 1.0\nContent-Type: application/pkcs7-mime\n\nMIAGCSqG")


def test_an_outlook_message_gives_its_headers_body_and_attachments():
    sent = struct.pack("<HHIQ", 0x40, 0x39, 0, 133_854_336_000_000_000)
    inner = item(24, {0x0037: "Earlier", 0x1009: compressed_rtf.compress(rb"{\rtf1 We agree.\par}")})
    tree = item(
        32, {0x0037: "合同", 0x0C1A: "Legal", 0x5D01: "legal@example.com", 0x1000: "Please sign."}, sent
    )
    attachments = [
        item(8, {0x3707: "terms.pdf", 0x3701: pdf(["The cap is 125%."])}),
        item(8, {0x3001: "Earlier"}) | {"__substg1.0_3701000D": inner},
        item(8, {0x3707: "on the server.docx"}),
    ]
    tree |= {f"__attach_version1.0_#{index:08}": storage for index, storage in enumerate(attachments)}
    extraction = read("a.msg", compound(tree))
    assert lines(extraction)[:4] == [
        "From: Legal <legal@example.com>",
        "Date: 2025-03-03 00:00:00 UTC",
        "Subject: 合同",
        "Please sign.",
    ]
    assert [where(extraction, text).part for text in ("125%", "We agree")] == ["terms.pdf", "Earlier"]
    assert extraction.gaps == ("on the server.docx: it is a link or an embedded object, and was not read",)


@pytest.mark.parametrize("name", ["inbox.mbox", "Inbox", "inbox.eml"])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_mailbox_gives_each_message_with_its_attachments(name, newline):
    first, second = message("Fee", "The fee is due.", cte="base64"), message("Cap", ">From May it rises.")
    attach(second, "cap.docx", docx(["The cap is 125%."]))
    data = b"".join(b"From a@b Thu Jan  1 00:00:00 2026\n" + bytes(mail) + b"\n" for mail in (first, second))
    extraction = read(name, data.replace(b"\n", newline))
    assert where(extraction, "The fee is due.").part == "message 1.eml"
    assert where(extraction, "125%").part == "message 2.eml, cap.docx"
    assert "From May it rises." in lines(extraction)
    assert not extraction.gaps


def test_a_mailbox_of_one_message_reads_as_that_message():
    data = b"From a@b Thu Jan 1 00:00:00 2026\nContent-Transfer-Encoding: base64\n\nZmVlIGlzIGR1ZQ==\n"
    assert read("one.mbox", data).text == "fee is due"
