from jurat.capabilities.authorities.rules import cases, statutes
from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.tasks import Ask, Span, Task, TaskText

STORAGE = """# 示例仓储法
## 第一章 总则
第一条 本法调整仓储关系。
第二条 保管人应当妥善保管货物。
货物毁损的，保管人应当赔偿，但是本法
第十二条规定的情形除外。
## 第二章 费用
第十二条 存货人应当按期支付仓储费。
"""
CARRIAGE = """Example Carriage Act 2020
Section 1. Scope
This Act applies to carriage by road.
Section 2. Delay
(1) A carrier is liable for delay.
(2) The limit is set by
Section 3 of this Act.
PART 2
Section 3. Limit
Liability is limited to the freight.
"""
CONTRACT = "仓储合同\n甲方：苏州青屿食品有限公司\n乙方：宁波石澜仓储有限公司\n第一条 乙方应当妥善保管货物。"


def found(provide, facts, texts, *hits):
    passages = tuple(
        Span(document=at, start=texts[at].index(words), end=texts[at].index(words) + len(words))
        for at, words in hits
    )
    named = tuple(TaskText(f"file{at}.txt", text) for at, text in enumerate(texts))
    task = Task(named, (Ask(id="facts", question=facts),), passages=passages)
    offers = check(Capability(provide.__name__), task, provide(task, None))
    return {candidate.value: [task.quote(span) for span in candidate.spans] for candidate in offers}


def test_hits_widen_to_their_article_once():
    result = found(statutes, "货物毁损", [STORAGE], (0, "应当赔偿"), (0, "妥善保管"))
    assert result == {"示例仓储法 第二条": [STORAGE[STORAGE.index("第二条") : STORAGE.index("\n## 第二章")]]}
    result = found(statutes, "The load came late.", [CARRIAGE], (0, "liable for delay"))
    assert result == {
        "Example Carriage Act 2020 Section 2": [
            CARRIAGE[CARRIAGE.index("Section 2") : CARRIAGE.index("\nPART")]
        ]
    }


def test_a_cited_article_comes_first():
    texts = [STORAGE, CARRIAGE]
    assert list(found(statutes, "依《示例仓储法》第12条、第一条索赔", texts, (0, "应当赔偿"))) == [
        "示例仓储法 第十二条",
        "示例仓储法 第一条",
        "示例仓储法 第二条",
    ]
    assert list(found(statutes, "See section 3 of the Example Carriage Act.", texts)) == [
        "Example Carriage Act 2020 Section 3"
    ]


def test_an_article_of_something_else_is_not_taken_for_the_statute_s():
    assert not found(statutes, "依《示例运输法》第一条及合同第二条", [STORAGE])
    assert not found(statutes, "Section 2 of the lease was broken.", [CARRIAGE])


def test_a_contract_is_no_authority():
    assert not found(statutes, "保管", [CONTRACT], (0, "妥善保管"))
    assert not found(cases, "保管", [CONTRACT, STORAGE], (0, "妥善保管"), (1, "妥善保管"))


def test_there_are_at_most_ten():
    law = "Example Code\n" + "".join(f"§ {at} Rule {at}.\n" for at in range(1, 30))
    assert len(found(statutes, "rule", [law], *((0, f"Rule {at}.") for at in range(1, 30)))) == 10
    texts = [f"The court held {at}." for at in range(15)]
    assert len(found(cases, "held", texts, *((at, "held") for at in range(15)))) == 10


def test_cases_are_ranked_by_their_hits_and_named_once():
    english = (
        "Tarnwick Tools Ltd v Oxbarrow Farms LLC\n[2031] EWHC 12 (Comm)\nThe pumps were late. Damages follow."
    )
    chinese = "民事判决书\n（2031）示01民终12号\n原告不服（2030）示0101民初3号判决。设备迟延交付。"
    texts = [english, chinese, "A note of a hearing.", chinese + "\n"]
    hits = (1, "迟延交付"), (0, "were late"), (0, "Damages"), (2, "hearing"), (3, "迟延交付")
    assert list(found(cases, "late delivery", texts, *hits).items()) == [
        ("Tarnwick Tools Ltd v Oxbarrow Farms LLC [2031] EWHC 12 (Comm)", ["were late", "Damages"]),
        ("（2031）示01民终12号", ["迟延交付"]),
        ("file2.txt", ["hearing"]),
    ]


def test_any_text_is_read():
    for provide in (statutes, cases):
        found(provide, "\0 第1十条 § 5", ["", "\0\ud800", "第一条\n" * 2000], (1, "\0"), (2, "第一条"))
        assert provide(Task(()), None) == []
