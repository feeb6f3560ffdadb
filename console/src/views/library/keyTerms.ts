/** What the register's terms and values are called for people. */
import type { Schemas } from "../../api/types";
import { t } from "../../language";

export type Item = Schemas["RegisterItem"];
export type Term = Schemas["RegisterTerm"];
export type TermName = Schemas["TermName"];
export type Heading = TermName | "counterparty";

export const TITLES: Record<Heading, string> = {
  counterparty: t("Counterparty", "相对方"),
  contract_type: t("Type", "合同类型"),
  parties: t("Parties", "当事人"),
  agreement_date: t("Agreement date", "签订日期"),
  effective_date: t("Effective date", "生效日期"),
  initial_term: t("Initial term", "初始期限"),
  expiry_date: t("Expiry date", "到期日"),
  renewal: t("Renewal", "续期方式"),
  renewal_term: t("Renewal term", "续期期限"),
  renewal_notice: t("Notice not to renew", "不续期通知期"),
  termination_notice: t("Termination notice", "解约通知期"),
  liability_cap: t("Liability cap", "责任上限"),
  payment_terms: t("Payment terms", "付款期限"),
  governing_law: t("Governing law", "适用法律"),
  forum: t("Forum", "争议解决"),
};

const OPEN_ENDED = { evergreen: t("until terminated", "持续至终止"), perpetual: t("perpetual", "永久") };

/** The words that a term's value may be. For the type and the renewal, it is always one of them. */
export const WORDS: Partial<Record<Heading, Record<string, string>>> = {
  initial_term: OPEN_ENDED,
  renewal_term: OPEN_ENDED,
  renewal: {
    automatic: t("automatic", "自动续期"),
    option: t("at a party's option", "一方有权续期"),
    by_agreement: t("by agreement", "协商续期"),
    none: t("does not renew", "不续期"),
  },
  contract_type: {
    nda: t("NDA", "保密协议"),
    saas: t("SaaS", "软件服务"),
    data_protection: t("data protection", "数据保护"),
    employment: t("employment", "劳动"),
    lease: t("lease", "租赁"),
    loan: t("loan", "借款"),
    guarantee: t("guarantee", "担保"),
    franchise: t("franchise", "特许经营"),
    joint_venture: t("joint venture", "合资"),
    acquisition: t("acquisition", "收购"),
    settlement: t("settlement", "和解"),
    distribution: t("distribution", "经销"),
    licence: t("licence", "许可"),
    construction: t("construction", "建设工程"),
    transport: t("transport", "运输"),
    supply: t("supply", "买卖供货"),
    development: t("development", "开发"),
    marketing: t("marketing", "营销"),
    agency: t("agency", "代理"),
    services: t("services", "服务"),
    collaboration: t("collaboration", "合作"),
    intellectual_property: t("intellectual property", "知识产权"),
    other: t("other", "其他"),
    not_a_contract: t("not a contract", "非合同"),
  },
};

const WITHOUT_VALUE: Record<Term["status"], string> = {
  known: "",
  corrected: t("none", "无"),
  not_known: t("not known", "无法确定"),
  not_seen: t("not seen", "未见"),
  pending: t("pending", "处理中"),
  not_read: t("not read", "未读取"),
};

const PERIOD = /^P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?$/;
const UNITS = [
  ["year", "年"],
  ["month", "个月"],
  ["week", "周"],
  ["day", "日"],
] as const;

export const isPeriod = (name: Heading) => /_(terms?|notice)$/.test(name);

/** A term's value in words or, if it has none, why not. */
export function said(name: Heading, term: Schemas["CitedTerm"] & { status?: Term["status"] }) {
  const { value, status = term.citations.length || term.working ? "not_known" : "not_seen" } = term;
  if (value === null) return WITHOUT_VALUE[status];
  if (typeof value !== "string") return value.join(t("; ", "；"));
  const period = isPeriod(name) && PERIOD.exec(value);
  if (!period) return WORDS[name]?.[value] ?? value;
  return UNITS.flatMap(([english, chinese], at) => {
    const count = period[at + 1];
    return count ? [t(`${count} ${english}${count === "1" ? "" : "s"}`, `${count} ${chinese}`)] : [];
  }).join(" ");
}
