// The example user, made through the public API like any other. Her log is made up.
import { get, getAll, post, put } from "./core/api.js";
import { addDays, today, weekStart } from "./core/dates.js";
import { loadProfile } from "./core/profile.js";
import { signInLocally } from "./core/session.js";

const DAYS = 27;
const PROFILE = {
  age: 38,
  sex: "female",
  heightCm: 168,
  weightKg: 76,
  goal: "lose",
  goalWeightKg: 70,
  activity: "moderate",
  allergens: ["peanut"],
  weeklyBudget: 100,
  equipment: ["dumbbells", "bench"],
  workoutDays: ["monday", "wednesday", "friday"],
  timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
};

// Between -1 and 1, and the same on every visit.
const wobble = (date, salt) => Math.sin((Date.parse(date) / 86_400_000) * salt);

function entriesFor(day, ago) {
  const { date, targets, workout } = day;
  const entries = [];
  if (ago % 4 !== 3) {
    const weightKg = Number((76 + ago * 0.06 + 0.35 * wobble(date, 2.3)).toFixed(1));
    entries.push({ kind: "weight", weightKg });
  }
  entries.push({ kind: "water", ml: 250 * (ago ? Math.round(9 + 2 * wobble(date, 1.3)) : 4) });
  const meals = ago ? day.meals : day.meals.slice(0, 2);
  entries.push(...meals.map((meal) => ({ kind: "food", mealId: meal.id })));
  if (!meals.length && targets) {
    const kcal = Math.round(targets.kcal * (1.02 + 0.1 * wobble(date, 1.7)));
    const protein = Math.round(targets.protein * (0.95 + 0.12 * wobble(date, 2.9)));
    entries.push({ kind: "food", name: "The day's meals", kcal, protein });
  }
  if (workout && ago) {
    const done = ({ id, sets, repRange, loadKg }) => ({ id, sets, reps: repRange[1], loadKg });
    entries.push({ kind: "workout", name: workout.name, exercises: workout.exercises.map(done) });
  }
  return entries;
}

/** Adds only what is missing, so a later visit brings her up to date and keeps any changes. */
export async function signIn(say) {
  await signInLocally("Example");
  const { progress } = await post("/onboarding");
  if (!progress.isComplete) await put("/profile", PROFILE);
  await loadProfile();
  const now = today();
  say("Planning the week…");
  if (!(await get("/today")).planId) await post("/plans", { weekStartDate: weekStart(now) });
  const logged = await getAll("/log", { from: addDays(now, -DAYS), to: now });
  for (let ago = DAYS; ago >= 0; ago--) {
    const date = addDays(now, -ago);
    if (logged.some((entry) => entry.date === date)) continue;
    say(`Making up week ${4 - Math.floor(ago / 7)} of 4 of the log…`);
    for (const entry of entriesFor(await get("/today", { at: date }), ago)) {
      await post("/log", { ...entry, date });
    }
  }
}
