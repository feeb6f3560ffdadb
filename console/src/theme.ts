export type Theme = "system" | "light" | "dark";

export function setTheme(theme: Theme) {
  localStorage.setItem("theme", theme);
  applyTheme();
}

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";
}
