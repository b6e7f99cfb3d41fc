// Which changes have been taken back, worked out from the runs that did it.

/** `made` maps each known change's id to when it was made. */
export function undoneChanges(runs, made) {
  const undone = new Set();
  const newestFirst = [...made].sort(([, a], [, b]) => b - a);
  const inOrder = [...runs].sort((a, b) => Date.parse(a.updatedAt) - Date.parse(b.updatedAt));
  for (const run of inOrder) {
    const standing = ([id, at]) => at < Date.parse(run.updatedAt) && !undone.has(id);
    for (const { tool, status, arguments: given } of run.steps) {
      if (tool !== "undo" || status !== "succeeded") continue;
      // A bare "undo" takes the latest change. Other words could mean any, so none is claimed.
      const id = given?.changeId ?? (given?.about ? null : newestFirst.find(standing)?.[0]);
      if (id) undone.add(id);
    }
  }
  return undone;
}
