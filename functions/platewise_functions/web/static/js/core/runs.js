// What chat and the plan's pages both need to know of a run.

export const AT_ONCE = { headers: { Prefer: "respond-async" } };

/** A run that fails at once comes as an error, and is shown like one that fails later. */
export const runOf = (request) =>
  request.then(
    ({ run }) => run,
    (error) => error.run ?? Promise.reject(error),
  );

/** Whether `now` still waits on the question that `asked` had. One run may ask several. */
export const stillAsks = (now, asked) =>
  Boolean(now.question) && now.answers.length === asked.answers.length;
