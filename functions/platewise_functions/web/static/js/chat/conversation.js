// Messages, quick replies and the box to write in, for onboarding and the coach alike.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { ask, chips, iconButton } from "../ui/controls.js";
import { notice } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { canListen, canSpeak, hush, listen, speak } from "./voice.js";

/** The latest messages, oldest first. */
export async function transcript() {
  const { items } = await get("/chat/history", { limit: 40 });
  return items.reverse();
}

/**
 * `deliver` posts a chat request and gives the reply; `after` gets that reply and its bubble.
 * `answering` may give another way to send a message.
 */
export function conversation(deliver, after, answering = () => null) {
  const log = h(".messages", { role: "log", "aria-label": "Conversation", tabindex: 0 });
  const replies = h(".replies");
  let [aloud, waiting] = [false, false];

  function add(element) {
    log.append(element);
    requestAnimationFrame(() => {
      // A long reply is read from its first line.
      log.scrollTop = element.offsetTop - 80;
    });
    return element;
  }
  /** `modelText` is the part of the text that a model wrote. */
  function say(role, text, modelText) {
    const paragraphs = (part) => part.split("\n").map((line) => line && h("p", line));
    const [before, ...after] = modelText ? text.split(modelText) : [text];
    const mark = h("small", "Written by an AI model, which can be wrong");
    const free = after.length > 0 && h(".by-model", paragraphs(modelText), mark);
    const lines = [paragraphs(before), free, after.map(paragraphs)];
    return add(
      h(`.message.${role}`, h("span.visually-hidden", role === "user" ? "You:" : "Coach:"), lines),
    );
  }
  const offer = (texts) => fill(replies, chips(texts, send));

  /** One request at a time. `said` is shown as the person's words, unless it is null. */
  async function exchange(said, request, voiceMode = aloud) {
    if (waiting) return;
    waiting = true;
    const [mine, offered] = [said && say("user", said), [...replies.children]];
    const typing = add(
      h(
        "p.message.assistant.typing",
        { role: "img", "aria-label": "Thinking" },
        h("i"),
        h("i"),
        h("i"),
      ),
    );
    // The button that has the focus is about to go.
    if (document.activeElement.matches(".messages button, .replies button")) log.focus();
    fill(replies);
    let reply;
    try {
      reply = await request();
    } catch (error) {
      mine?.remove();
      fill(replies, offered);
      throw error;
    } finally {
      typing.remove();
      waiting = false;
    }
    if (reply.unheard) mine?.remove();
    const bubble = reply.referral
      ? add(notice(reply.response, "urgent")).lastChild
      : say("assistant", reply.response, reply.modelText);
    if (voiceMode) speak(reply.response);
    await after(reply, bubble);
  }

  function send(message, spoken = false) {
    const voiceMode = aloud || spoken;
    function giveBack(error) {
      box.elements.text.value ||= message;
      throw error;
    }
    const request = answering(message) || (() => deliver({ message, voiceMode }));
    return exchange(message, () => request().catch(giveBack), voiceMode);
  }

  const box = ask({ label: "Message", placeholder: "Type a message" }, (text, element) => {
    if (waiting) return null;
    element.reset();
    return send(text);
  });

  async function dictate({ currentTarget }) {
    currentTarget.ariaPressed = "true";
    const heard = await listen().finally(() => {
      currentTarget.ariaPressed = "false";
    });
    if (heard) await send(heard, true);
  }

  function toggleAloud({ currentTarget }) {
    aloud = !aloud;
    currentTarget.ariaPressed = aloud;
    hush();
    toast(aloud ? "Replies will be short, and read aloud." : "Replies will not be read aloud.");
  }

  const mic = canListen && iconButton("mic", "Speak", dictate, { "aria-pressed": false });
  return {
    element: h(".conversation", log, replies, h(".composer", mic, box)),
    voiceSwitch:
      canSpeak && iconButton("speaker", "Voice mode", toggleAloud, { "aria-pressed": false }),
    log,
    add,
    say,
    offer,
    exchange,
  };
}
