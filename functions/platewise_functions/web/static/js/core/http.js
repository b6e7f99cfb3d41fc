import { forAPerson } from "./refusals.js";

export class ApiError extends Error {
  /** `status` is 0 when nothing answered. `run` is the one that failed, if any. */
  constructor(status, code, detail, run) {
    super(forAPerson(detail));
    this.detail = detail;
    this.status = status;
    this.code = code;
    this.run = run;
  }

  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** `fetch`, except that anything but a success is an ApiError with words for a person. */
export async function send(url, { seconds = 35, ...options } = {}) {
  let response;
  try {
    if (!navigator.onLine) throw new Error("offline");
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(seconds * 1000) });
  } catch {
    throw new ApiError(0, "offline", "Platewise cannot be reached. Check your connection.");
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  const detail = body.detail ?? `The server answered ${response.status}. Try again in a moment.`;
  throw new ApiError(response.status, body.code ?? body.error, detail, body.run);
}
