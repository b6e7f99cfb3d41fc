// The browser's own speech, where it has any.
const Recognition = globalThis.SpeechRecognition ?? globalThis.webkitSpeechRecognition;
const PROBLEMS = {
  "not-allowed": "The microphone is blocked for this site.",
  "no-speech": "I didn't hear anything.",
  "audio-capture": "No microphone was found.",
};
let listening = null;

export const canListen = Boolean(Recognition);
export const canSpeak = "speechSynthesis" in globalThis;

export function hush() {
  listening?.abort();
  if (canSpeak) speechSynthesis.cancel();
}

/** One utterance as text, or "" if it was stopped. */
export function listen() {
  hush();
  return new Promise((resolve, reject) => {
    listening = new Recognition();
    listening.lang = navigator.language.startsWith("en") ? navigator.language : "en-US";
    listening.onresult = ({ results }) => resolve(results[0][0].transcript);
    listening.onend = () => resolve("");
    listening.onerror = ({ error }) => {
      if (error === "aborted") resolve("");
      else reject(new Error(PROBLEMS[error] ?? "Speech recognition is not available just now."));
    };
    listening.start();
  });
}

export function speak(text) {
  if (!canSpeak) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
}
