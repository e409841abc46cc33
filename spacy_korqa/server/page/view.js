// Draws the page's state.

import { byId, element } from "./dom.js";
import { say } from "./language.js";
import { legendOf, markText, percent } from "./marks.js";

export function drawText({ text, entities, answer }) {
  const isEditing = text === null;
  const hadFocus = byId("text-panel").contains(document.activeElement) && document.activeElement;
  byId("text").hidden = byId("analyse").hidden = !isEditing;
  byId("marked").hidden = byId("edit").hidden = isEditing;
  byId("marked").replaceChildren(markText(text ?? "", entities, answer));
  byId("legend").replaceChildren(...legendOf(entities));
  // A control that is hidden would drop the keyboard's place.
  if (hadFocus?.hidden) byId(isEditing ? "text" : "marked").focus();
}

export function drawStatus({ status, warnings }) {
  byId("warnings").textContent = warnings.join(" ");
  byId("status").replaceChildren(status ? notice("span", status) : "");
}

export function drawResult({ answer, progress }) {
  byId("result").replaceChildren(...(progress ? [notice("p", progress)] : describe(answer)));
}

export function drawSuggestions({ suggestions }) {
  const item = (text) => element("li", {}, element("button", { lang: "ko" }, text));
  byId("suggested").hidden = !suggestions.length;
  byId("suggestions").replaceChildren(...suggestions.map(item));
}

export function revealAnswer() {
  const box = byId("marked");
  const mark = box.querySelector("mark");
  byId("result").scrollIntoView({ block: "nearest" });
  if (!mark) return;
  const offset = mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
  const isHidden = offset < 0 || offset + mark.offsetHeight > box.clientHeight;
  if (isHidden) box.scrollTop += offset - box.clientHeight / 3;
  mark.scrollIntoView({ block: "nearest" });
}

function notice(tag, { key, detail, kind = "" }) {
  return element(tag, { className: kind }, say(key, detail));
}

/** `undefined` before a question, and `null` for one that was declined. */
function describe(answer) {
  if (answer === undefined) return [];
  if (answer === null) {
    return [notice("p", { key: "declined" }), notice("p", { key: "declinedHint", kind: "note" })];
  }
  const { sentence, score } = answer;
  const isSpan = answer.kind === "span";
  const verdict = isSpan ? answer.text : say(answer.text === "예" ? "yes" : "no");
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", percent(score));
  const inSentence = {
    start_char: answer.start_char - sentence.start_char,
    end_char: answer.end_char - sentence.start_char,
  };
  return [
    element("p", { className: "verdict", lang: "ko" }, verdict),
    element("p", { className: "score note" }, `${say("score")} ${percent(score)}`, bar),
    ...(isSpan ? [] : [notice("p", { key: "evidence", kind: "note" })]),
    element("blockquote", { lang: "ko" }, markText(sentence.text, [], inSentence)),
  ];
}
