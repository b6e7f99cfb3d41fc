// Dates are ISO strings, worked on in UTC so that the device's own zone never shifts them.
import { profile } from "./profile.js";

export const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const DAY_MS = 86_400_000;

const written = (options) => (date) =>
  new Date(date).toLocaleDateString("en-GB", { ...options, timeZone: "UTC" });

export const weekday = written({ weekday: "long" });
export const shortWeekday = written({ weekday: "short" });
export const shortDate = written({ day: "numeric", month: "short" });
export const longDate = written({ weekday: "long", day: "numeric", month: "long" });
export const dayNumber = (date) => Number(date.slice(8));
export const isDate = (text) =>
  /^2[01]\d\d-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The person's own date, by their time zone and start of day. */
export function today() {
  const clock = new Date().toLocaleString("sv", { timeZone: profile.timeZone });
  const [date, time] = clock.split(" ");
  return time < profile.dayStartsAt ? addDays(date, -1) : date;
}

export function weekStart(date) {
  const sinceMonday = new Date(date).getUTCDay() + 6;
  return addDays(
    date,
    -((sinceMonday - WEEKDAYS.indexOf(profile.firstDay ?? profile.weekStartsOn) + 7) % 7),
  );
}

export const weekRange = (start) => `${shortDate(start)} – ${shortDate(addDays(start, 6))}`;

export function weekTitle(start) {
  const ahead = Math.floor((Date.parse(start) - Date.parse(today())) / DAY_MS + 6) / 7;
  return (
    { "-1": "Last week", 0: "This week", 1: "Next week" }[Math.floor(ahead)] ??
    `Week of ${shortDate(start)}`
  );
}
