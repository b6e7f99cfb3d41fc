// @ts-check
// What chat and the plan's pages both need to know of a run.

export const AT_ONCE = { headers: { Prefer: "respond-async" } };

/**
 * A run that fails at once comes as an error, and is shown like one that fails later.
 * @param {Promise<Api<"Outcome">>} request @returns {Promise<Api<"Run">>}
 */
export const runOf = (request) =>
  request.then(
    ({ run }) => run,
    (/** @type {Failure} */ error) => error.run ?? Promise.reject(error),
  );

/**
 * Whether `now` still waits on the question that `asked` had. One run may ask several.
 * @param {Api<"Run">} now @param {Api<"Run">} asked
 */
export const stillAsks = (now, asked) =>
  Boolean(now.question) && now.answers.length === asked.answers.length;
