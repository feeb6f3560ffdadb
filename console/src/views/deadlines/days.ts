/** Arithmetic on days written as 2027-09-13, and on months written as 2027-09. */

const DAY = 86_400_000;
const dayAt = (time: number) => new Date(time).toISOString().slice(0, 10);

/** Today on the user's own clock. */
export const today = () => dayAt(Date.now() - new Date().getTimezoneOffset() * 60_000);

export const daysUntil = (day: string) => (Date.parse(day) - Date.parse(today())) / DAY;

export const monthOf = (day: string) => day.slice(0, 7);

export const isMonth = (typed: string) => /^[12]\d{3}-(0[1-9]|1[0-2])$/.test(typed);

export function monthAfter(month: string, count: number) {
  const first = new Date(month);
  return monthOf(dayAt(first.setUTCMonth(first.getUTCMonth() + count)));
}

export const lastDayOf = (month: string) => dayAt(Date.parse(monthAfter(month, 1)) - DAY);

/** The weeks that hold a month's days, each from Monday to Sunday. */
export function weeksOf(month: string) {
  const monday = Date.parse(month) - ((new Date(month).getUTCDay() + 6) % 7) * DAY;
  const length = Math.ceil((Date.parse(monthAfter(month, 1)) - monday) / DAY / 7);
  return Array.from({ length }, (_, week) =>
    Array.from({ length: 7 }, (_, at) => dayAt(monday + (week * 7 + at) * DAY)),
  );
}
