import { get } from "./api.js";

/** The closest few. The API lists matches by id, which puts brioche before eggs for "egg". */
export async function findFoods(q, most) {
  if (!q) return [];
  const { items } = await get("/foods", { q, limit: 200 });
  const distance = ({ name }) =>
    name.length + (name.toLowerCase().includes(q.toLowerCase()) ? 0 : 100);
  return items.sort((a, b) => distance(a) - distance(b)).slice(0, most);
}
