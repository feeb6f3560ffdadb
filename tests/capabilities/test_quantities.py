import pytest

from jurat.capabilities.quantities import days_in, find_amounts, find_dates, find_mismatches, find_periods


def values(mentions):
    return " | ".join(mention.value for mention in mentions)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("made this 1st day of March, 2024", "2024-03-01"),
        ("the twenty-first day of June 2023", "2023-06-21"),
        ("from Sept. 3, 2021 to 4\nOctober 2022", "2021-09-03 | 2022-10-04"),
        ("in March 2024, and on 2024-04-02", "2024-03 | 2024-04-02"),
        ("二〇二四年三月一日至２０２５年１２月３１日", "2024-03-01 | 2025-12-31"),
        ("2024 年 3 月", "2024-03"),
        ("03/04/2024", ""),
        ("03/04/2024 and 25/04/2024", "2024-04-03 | 2024-04-25"),
        ("03/04/2024 and 04/25/2024", "2024-03-04 | 2024-04-25"),
        ("30 February 2024; clause 1.2.2024.5; the Act of 1934", ""),
    ],
)
def test_dates(text, expected):
    assert values(find_dates(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5000 USD, £2.5 million, €3m or HK$1,200.50.", "5000 USD | 2500000 GBP | 3000000 EUR | 1200.5 HKD"),
        ("Fifty Thousand Dollars ($50,000.00)", "50000 USD"),
        ("ten Canadian dollars ($10)", "10 CAD"),
        ("one and one-half percent (1.5%) or 4 per cent", "1.5% | 4%"),
        ("人民币伍拾万元整（¥500,000.00）", "500000 CNY"),
        ("120万元（大写：壹佰贰拾万元整），另付3.5万美元", "1200000 CNY | 35000 USD"),
        ("壹仟零伍元陆角柒分", "1005.67 CNY"),
        ("万分之五、百分之零点五、3‰、３０％", "0.05% | 0.5% | 0.3% | 30%"),
        ("500 pounds of flour, 30 days, one-half of one percent, 第一单元", ""),
    ],
)
def test_amounts(text, expected):
    assert values(find_amounts(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thirty (30) days, a two-year term, 10 Business Days, 48 hours", "P30D | P2Y | P10D | PT48H"),
        ("one hundred and eighty days or 1.5 years", "P180D | P18M"),
        ("三十日内，两年，6个月，十五个工作日，半年", "P30D | P2Y | P6M | P15D | P6M"),
        ("2024年3月1日，二〇二四年三月一日，每月5日，第三年", ""),
        ("thirty (60) days", ""),
    ],
)
def test_periods(text, expected):
    assert values(find_periods(text)) == expected


def test_a_mention_covers_both_words_and_figures():
    text = "Within thirty (30) days, pay Ten Dollars ($10)."
    mentions = find_periods(text) + find_amounts(text)
    assert [text[it.start : it.end] for it in mentions] == ["thirty (30) days", "Ten Dollars ($10)"]


def test_words_and_figures_that_differ_are_reported():
    text = "Ten Dollars ($100) in thirty (60) days; 人民币伍万元整（¥5,000）; $5 (€4); five percent (5%)"
    assert list(map(values, find_mismatches(text))) == [
        "10 USD | 100 USD",
        "P30D | P60D",
        "50000 CNY | 5000 CNY",
    ]


def test_periods_compare_in_days():
    assert [days_in(it) for it in ("P30D", "P1M", "P24M", "P2Y", "P2W", "PT36H")] == [30, 30, 730, 730, 14, 2]


@pytest.mark.parametrize("piece", ["9", "one ", "万", "2024 ", "$1 ", "\0", "1月", " "])
def test_any_text_is_read(piece):
    for find in (find_dates, find_amounts, find_periods, find_mismatches):
        find(piece * 3000)
