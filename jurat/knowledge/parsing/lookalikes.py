"""Folds the radicals and ligatures that PDFs give, and that are pasted from them. They defeat a search."""

import re
import unicodedata

_LOOKALIKE = re.compile("[\u2e80-\u2fd5\ufb00-\ufb06]")
# Unicode gives no decomposition for these, unlike the Kangxi radicals.
_PAIRS = """
⺁厂 ⺇几 ⺎兀 ⺏尣 ⺐尢 ⺒巳 ⺓幺 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺠民 ⺧牛 ⺩王 ⺫目 ⺬示 ⺮竹 ⺯糹 ⺶羊 ⺸羊
⺻聿 ⺼肉 ⺽臼 ⻁虎 ⻃覀 ⻄西 ⻅见 ⻆角 ⻇角 ⻈讠 ⻉贝 ⻊足 ⻋车 ⻐钅 ⻑長 ⻒镸 ⻓长 ⻔门 ⻗雨 ⻘青
⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻠饣 ⻡首 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿
⻯竜 ⻰龙 ⻱龜 ⻲亀 ⼾户
"""
_CHARACTERS = {pair[0]: pair[1] for pair in _PAIRS.split()}


def without_lookalikes(text: str) -> str:
    """Returns the text with each radical or ligature replaced by the characters that it stands for."""
    if text.isascii():
        return text
    return _LOOKALIKE.sub(
        lambda found: _CHARACTERS.get(found[0]) or unicodedata.normalize("NFKC", found[0]), text
    )
