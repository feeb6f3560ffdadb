"""The vocabulary of contracts in both languages, so that a question in one finds clauses in the other."""

import re

from jurat.knowledge.indexing.terms import terms_of
from jurat.text.characters import HAN_RUN

# Chinese words, then their English ones. The first on each side is the one that a translation uses first.
_PAIRS = """
终止=termination; 解除=terminate; 期限 有效期=term,period; 到期 届满=expiration,expire; 续约 续期 续签=renewal
生效=effective; 通知=notice,notify; 书面=written,writing; 提前=prior,advance; 日期=date; 工作日=business day
多久 多长时间=how long; 天=days; 个月=months; 年限=years; 何时 什么时候=when; 签署 签订 签字=signature,sign
付款 支付=payment,pay; 价格 价款 单价=price; 费用=fees,costs,expenses; 金额=amount; 发票=invoice; 税=tax
利息=interest; 逾期 迟延 延迟 延误=late,delay,overdue; 退款 退还=refund; 折扣=discount; 货币=currency
押金 保证金 定金=deposit; 租金=rent; 租赁=lease; 出租人 房东=landlord; 承租人 租客=tenant; 转租=sublet
违约金=liquidated damages,penalty; 违约 违反=breach,default; 赔偿=damages,compensation; 损失=loss
补偿=indemnity,indemnify; 责任=liability,liable; 上限=cap,maximum; 限制=limitation,restriction
免责=disclaimer; 救济 补救=remedy; 禁令=injunction; 不可抗力=force majeure; 过失=negligence; 欺诈=fraud
保密 机密=confidential; 商业秘密=trade secret; 披露 泄露=disclose,disclosure; 信息=information
返还 归还=return; 销毁=destroy; 删除=delete; 复制=copy; 反向工程 逆向工程=reverse engineer
知识产权=intellectual property; 专利=patent; 商标=trademark; 著作权 版权=copyright; 所有权 归属=ownership,own
许可 授权=license; 许可费=royalty; 独家 排他=exclusive; 地域 区域=territory; 软件=software; 源代码=source code
适用法律 准据法=governing law; 法律=law; 管辖=jurisdiction,governed; 法院=court; 仲裁=arbitration
争议 纠纷=dispute; 诉讼=litigation,lawsuit; 调解=mediation; 索赔=claim; 律师费=attorney fees
转让=assignment,transfer; 分包 转包=subcontract; 同意=consent; 批准=approval; 第三方 第三人=third party
修改 修订=amendment; 变更=change; 控制权=control; 合并 并购=merger; 收购=acquisition; 弃权 放弃=waiver
破产=bankruptcy,insolvency; 关联方 关联公司=affiliate; 股份 股权=shares; 股东=shareholder; 董事=director
交付 交货=delivery,deliver; 验收=acceptance; 检验=inspection; 运输 运费=shipping,freight; 风险=risk
货物=goods; 产品=product; 服务=services; 订单=order; 数量=quantity; 最低=minimum; 质量=quality
缺陷 瑕疵=defect; 规格=specification; 召回=recall; 培训=training; 安装=installation; 设备=equipment
保修 质保=warranty; 保证=warrant; 担保=guarantee; 维修 修理=repair; 维护=maintenance; 更换=replace
保险=insurance; 审计=audit; 记录=records; 合规=compliance; 贿赂=bribery; 制裁=sanctions; 出口=export
供应商 供方=supplier; 买方 采购方=buyer; 卖方=seller; 客户=customer; 承包商=contractor; 经销商=distributor
员工 雇员 劳动者=employee; 雇主 用人单位=employer; 工资 薪酬=salary,wages; 奖金=bonus; 试用期=probation
加班=overtime; 休假 年假=vacation,leave; 竞业 竞争=non-compete,compete; 招揽=solicit
个人信息 个人数据=personal data; 数据=data; 隐私=privacy; 安全=security; 加密=encryption; 保存 保留=retain
贷款 借款=loan; 还款=repayment; 抵押=mortgage; 义务=obligation; 权利=rights; 履行=performance
暂停 中止=suspend
"""
_ENTRIES = [
    (chinese.split(), english.split(","))
    for chinese, english in (pair.split("=") for pair in re.split(r"; |\n", _PAIRS.strip()))
]
_ENGLISH_FOR = {word: english for chinese, english in _ENTRIES for word in chinese}
_CHINESE_FOR = {
    f" {' '.join(terms_of(phrase))} ": chinese for chinese, english in _ENTRIES for phrase in english
}
_CHINESE_WORD = re.compile("|".join(sorted(_ENGLISH_FOR, key=len, reverse=True)))


def in_english(question: str) -> str:
    """Returns a question's Latin words, and the English for its Chinese words that are in the glossary."""
    known = [english for word in _CHINESE_WORD.findall(question) for english in _ENGLISH_FOR[word]]
    return " ".join(dict.fromkeys([*re.findall(r"[A-Za-z][A-Za-z0-9]*", question), *known]))


def in_chinese(question: str) -> str:
    terms = f" {' '.join(terms_of(HAN_RUN.sub(' ', question)))} "
    return " ".join(word for english, chinese in _CHINESE_FOR.items() if english in terms for word in chinese)
