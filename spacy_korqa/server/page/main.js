// Ties the controls to the actions.

import * as actions from "./actions.js";
import { byId } from "./dom.js";
import { setUpLanguages } from "./language.js";
import { SAMPLE } from "./sample.js";

const on = (id, type, listener) => byId(id).addEventListener(type, listener);

setUpLanguages(actions.redraw);
actions.meetServer();

on("sample", "click", () => actions.use(SAMPLE));
on("analyse", "click", () => actions.analyse());
on("edit", "click", actions.edit);
on("text", "input", actions.edit);
on("text", "keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) {
    event.preventDefault();
    actions.analyse();
  }
});

on("open", "click", () => byId("file").click());
on("file", "change", ({ target }) => {
  if (target.files.length) actions.open(target.files[0]);
  target.value = ""; // so that the same file can be opened again
});
on("text-panel", "dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
on("text-panel", "drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  actions.open(event.dataTransfer.files[0]);
});

// Not keydown, which fires twice for an Enter that ends a Hangul syllable. A form submits once.
on("asking", "submit", (event) => {
  event.preventDefault();
  actions.ask(byId("question").value);
});
on("suggestions", "click", ({ target }) => {
  if (!target.matches("button")) return;
  byId("question").value = target.textContent;
  actions.ask(target.textContent);
});
