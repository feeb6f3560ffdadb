from tests.knowledge.parsing.reading import lines, read, where


def test_numbers_tables_notes_and_changes_are_read():
    extraction = read(
        "a.rtf",
        r"""{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\info{\title Hidden}}{\header Confidential\par}
{\listtext 2.1.\tab}Termination\par
Notice is {\deleted 30}{\revised 45} days.{\footnote Calendar days.}\par
\trowd\intbl Fee\cell\cell \'a3500\cell\row\pard End.\par}""",
    )
    assert lines(extraction) == [
        *("2.1 Termination", "Notice is 45 days.", "[Footnote] Calendar days."),
        *("Fee | | £500", "End.", "Confidential"),
    ]
    assert where(extraction, "45 days").clause == "2.1 Termination"
    assert extraction.draft


def test_chinese_is_read_from_a_fonts_code_page_and_from_escapes():
    text = r"{\rtf1\ansi{\fonttbl{\f1\fcharset134 SimSun;}}\f1\'ce\'a5\'d4\'bc\u-28207?\par}"
    assert read("a.doc", text).text == "违约金"


def test_a_file_that_is_cut_short_says_so():
    extraction = read("a.rtf", r"{\rtf1 The fee is\par due")
    assert (lines(extraction), extraction.gaps) == (["The fee is", "due"], ("the file is cut short",))
