from tests.knowledge.parsing.reading import lines, read, where


def test_a_page_reads_as_a_browser_shows_it():
    page = """<html><head><style>p {color: red}</style><script>let a = "<p>no</p>"</script></head>
        <h2>Fees &amp; taxes</h2><p>Due <b>month</b>ly,&nbsp;in
        advance<ol type=a start=2><li>Rent<li>Rates</ol><!-- hidden --><input type=checkbox checked>Agreed"""
    extraction = read("a.html", page)
    assert lines(extraction) == ["Fees & taxes", "Due monthly, in advance", "b. Rent", "c. Rates", "☒ Agreed"]
    assert where(extraction, "Rates").clause == "Fees & taxes"


def test_merged_cells_keep_values_under_their_headings():
    page = """<table><tr><th>Site<th>Item<th>Sum<tr><td rowspan=2>Leeds<td>Rent<td>40
        <tr><td>Rates<td>9<tr><td colspan=2>Total<td>49</table>"""
    assert lines(read("a.html", page)) == [
        "Site | Item | Sum",
        "Leeds | Rent | 40",
        "| Rates | 9",
        "Total | | 49",
    ]


def test_text_struck_by_a_tag_a_style_or_a_class_is_marked():
    page = """<style>span.gone {text-decoration: line-through}</style><p>In <del>10</del>,
        <font style="TEXT-DECORATION: line-through">20</font>, <span class=gone>3<b>0</b></span> 45 days"""
    assert read("a.html", page).text == "In ~~10~~, ~~20~~, ~~30~~ 45 days"


def test_the_declared_charset_is_read_as_browsers_read_it():
    assert read("a.htm", '<meta charset="gb2312"><p>镕基违约金'.encode("gbk")).text == "镕基违约金"
    assert read("a.htm", '<meta charset="iso-8859-1"><p>“5 €”'.encode("cp1252")).text == "“5 €”"


def test_text_under_thousands_of_unclosed_tags_is_not_lost():
    assert lines(read("a.html", "<div><font>x" * 3000 + "<p>The end"))[-1] == "The end"


def test_a_frame_is_a_gap():
    extraction = read("a.html", '<p>Terms:</p><iframe src="terms.html"></iframe>')
    assert extraction.gaps == ("content that the page embeds from elsewhere was not read",)
