import { language } from "../language";

const locale = language === "zh" ? "zh-CN" : navigator.language.startsWith("en") ? navigator.language : "en";

export const moment = (iso: string | null | undefined) =>
  iso ? new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }) : "";

/** A day such as 2027-09-13, which is the same in every time zone. */
export const day = (iso: string, parts: Intl.DateTimeFormatOptions = { dateStyle: "medium" }) =>
  new Date(iso).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });

export const number = (value: number) => value.toLocaleString(locale);

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export function size(bytes: number) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

export function duration(seconds: number) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 90) return `${seconds.toFixed(1)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const inCurrency = (currency: string) => new Intl.NumberFormat(locale, { style: "currency", currency });

/** How many of the smallest unit make one. */
export const unitsIn = (currency: string) => 10 ** (inCurrency(currency).resolvedOptions().maximumFractionDigits ?? 2);

export const money = (units: number, currency: string) => inCurrency(currency).format(units / unitsIn(currency));

export const shortId = (id: string) => id.slice(-8);

export const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
