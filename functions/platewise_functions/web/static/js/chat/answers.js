// @ts-check
// Answering the question of one particular run, with the outcome shaped as a chat reply.
import { get, post } from "../core/api.js";
import { runOf, stillAsks } from "../core/runs.js";

/** @param {Api<"Run">} run */
export function replyOf(run) {
  const { message, question, referral, changeId } = run;
  const text = run.kind === "chat" ? message : (question?.text ?? message);
  return { response: text ?? "That is done.", quickReplies: [], referral, changeId, run };
}

/** @param {Api<"Run">} now @param {Api<"Run">} asked */
function tooLate(now, asked) {
  const reply = { ...replyOf(now), unheard: true };
  if (now.answers.length === asked.answers.length) return reply; // it lapsed, and says so
  return { ...reply, response: `That question has already been answered.\n${reply.response}` };
}

/** @param {Api<"Run">} asked @param {Api<"Option">} option */
export async function answerTo(asked, option) {
  const path = `/runs/${asked.id}`;
  /** @type {Api<"Run">} */
  let run = await get(path);
  if (!stillAsks(run, asked)) return tooLate(run, asked);
  try {
    run = await runOf(post(`${path}/answer`, { optionId: option.id }));
  } catch (error) {
    if (/** @type {Failure} */ (error).status === 409) return tooLate(await get(path), asked);
    throw error;
  }
  // A yes may have started a workflow, which can outlast it or ask something itself.
  const started = !run.question && run.steps.at(-1)?.runId;
  /** @type {Api<"Run"> | "" | false | null | undefined} */
  const work = started && (await get(`/runs/${started}`).catch(() => null));
  if (!work || work.endedAt) return replyOf(run);
  return { ...replyOf(run), run: work, changeId: work.question ? null : run.changeId };
}
