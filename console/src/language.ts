/** Each text is written in both languages where it is used, so neither can be missing. */

export const language: "en" | "zh" = (localStorage.getItem("language") ?? navigator.language).startsWith("zh")
  ? "zh"
  : "en";

export const t = (english: string, chinese: string) => (language === "zh" ? chinese : english);

export const counted = (count: number, noun: string, chinese: string) =>
  t(`${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`, `${count.toLocaleString()} ${chinese}`);

export function switchLanguage() {
  localStorage.setItem("language", language === "en" ? "zh" : "en");
  location.reload();
}
