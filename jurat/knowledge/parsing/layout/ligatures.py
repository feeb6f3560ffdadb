"""Spells out ligatures, which would defeat a search.

Some fonts do not say which letters a ligature joins. Those are told from the letters around it, and where
that leaves a doubt the replacement character stays.
"""

import re

_SIGNS = re.compile("[ƟƩƫŌ](?:(?<=[a-z].)|(?<!Ō)(?=[a-z]))")
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "Ō": "ft"}
"""Word's PDFs give these letters for the ligatures of Calibri."""
_LOST = re.compile("(?<![A-Za-z\ufffd])[A-Za-z\ufffd]{2,40}+(?![A-Za-z\ufffd])")
# Parts of English words around each ligature. A hyphen is the start or the end of the word.
_CONTEXTS = {
    "fi": """con_d con_r con_n con_g con_s de_n de_c bene_ pro_t i_c i_e i_ab satis_ ful_l -_nal -_nan
        -_nd -_ne- -_nes -_ned -_nish -_rm -_rst -_re- -_ve- -_ft -_x -_le- -_les- -_led -_ling -_ll -_eld
        -_scal -_duc -_del -_gur -_t- -_tn -_ts- un_t un_n re_n pre_x pro_l pro_c in_rm""",
    "fl": """con_ic in_at in_ic in_u in_ex re_ect -_oor -_ow -_ood -_at -_ex -_ee -_ight -_uct -_ui -_ag
        -_aw -_oat over_ow work_ow cash_ow brie_y chie_y""",
    "ff": """-e_ec -e_or -a_ec -a_or -a_air -o_- -o_er -o_en -o_s di_er su_er sta_ tari_ plainti_ ine_ec
        una_ec seto_ cuto_ payo_ layo_ sheri_ co_ee bu_er""",
    "ffi": "-o_c su_c e_c -a_l -a_r -a_d -a_x di_c tra_c sta_ng rea_r uno_c su_x una_l",
    "ffl": "-o_ine ra_e shu_e",
    "ti": """_on a_ve c_ve s_ve u_ve i_ve n_ve p_ve a_ng c_ng s_ng r_ng n_ng u_ng i_ng e_ng i_es r_es u_es
        n_es l_es n_al r_al n_ty n_re n_tl no_c no_f c_ce r_cl r_cu r_ci r_f n_f s_f a_sf a_f n_nu n_ng
        un_l -_me -_tle s_tu s_ma l_ma l_pl u_l i_ga s_ga o_at n_ci a_c s_c c_vi a_bl""",
    "tt": "wri_en a_ach a_orn a_emp a_en a_rib a_est ma_er le_er be_er se_le mi_ed mi_ee mi_al mi_an li_le",
    "tti": "mi_ng se_ng ge_ng le_ng pu_ng cu_ng",
    "ft": "a_er so_war dra_ -le_- the_- gi_ -o_en cra_ shi_",
}


def without_ligatures(text: str) -> str:
    if text.isascii():
        return text
    text = _SIGNS.sub(lambda sign: _CALIBRI[sign[0]], text)
    return _LOST.sub(_recovered, text) if "\ufffd" in text else text


def _recovered(word: re.Match[str]) -> str:
    first, *others = word[0].split("\ufffd")
    for index, piece in enumerate(others, 1):
        before, after = f"-{first.lower()}", piece.lower() + "-" * (index == len(others))
        fits = sorted(
            (len(context), letters)
            for letters, contexts in _CONTEXTS.items()
            for context in contexts.split()
            if before.endswith(context.partition("_")[0]) and after.startswith(context.partition("_")[2])
        )
        best = {letters for length, letters in fits if length == fits[-1][0]}
        first += (best.pop() if len(best) == 1 else "\ufffd") + piece
    return first
