// What a user can do, and the state that it changes.

import * as api from "./api.js";
import { byId } from "./dom.js";
import * as view from "./view.js";

const SUGGESTIONS = 5;
const BLANK = {
  text: null, // the one that all results are about, or null while it is being edited
  entities: [],
  status: null,
  warnings: [],
  suggestions: [],
  answer: undefined,
  progress: null,
};
const state = { ...BLANK };
const abilities = { entities: true, answers: true };
// Aborting drops the replies that are no longer wanted, and the server's work on them.
let forText = new AbortController();
let forQuestion = new AbortController();

export function redraw() {
  view.drawText(state);
  view.drawStatus(state);
  view.drawResult(state);
  view.drawSuggestions(state);
}

export async function meetServer() {
  await attempt(setStatus, async () => {
    const { model, version, entities, answers } = await api.health();
    Object.assign(abilities, { entities, answers });
    byId("model").textContent = `${model} ${version}`;
    byId("question-panel").hidden = !answers;
  });
}

export function edit() {
  startOver(null);
}

export async function analyse(warnings = []) {
  // A textarea turns CRLF into LF, so its value is the one text that is both sent and shown.
  const text = byId("text").value.replace(/\p{Surrogate}/gu, "\ufffd");
  if (!text.trim()) {
    edit();
    return setStatus({ key: "noText", kind: "error" });
  }
  const signal = startOver(text, warnings);
  byId("marked").scrollTop = 0;
  await attempt(setStatus, async () => {
    if (abilities.entities) {
      setStatus({ key: "analysing", kind: "busy" });
      state.entities = (await api.post("ents", { text }, signal)).entities;
      view.drawText(state);
    }
    setStatus({ key: abilities.entities ? "found" : "noEntities", detail: state.entities.length });
    if (!abilities.answers) return;
    const { questions } = await api.post("questions", { text, n: SUGGESTIONS }, signal);
    state.suggestions = questions.map((question) => question.text);
    view.drawSuggestions(state);
  });
}

export function use(text, warnings) {
  byId("text").value = text;
  return analyse(warnings);
}

export async function open(file) {
  const signal = startOver(null);
  setStatus({ key: "opening", kind: "busy" });
  await attempt(setStatus, async () => {
    const { text, warnings } = await api.readFile(file, signal);
    if (!text.trim()) throw new api.Failure("emptyFile");
    await use(text, warnings);
  });
}

export async function ask(question) {
  if (state.text === null) analyse();
  forQuestion.abort();
  const { signal } = (forQuestion = new AbortController());
  await attempt(setProgress, async () => {
    if (state.text === null) throw new api.Failure("noText");
    if (!question.trim()) throw new api.Failure("noQuestion");
    setProgress({ key: "answering", kind: "busy" });
    setProgress(null, (await api.post("answer", { text: state.text, question }, signal)).answer);
    view.revealAnswer();
  });
}

function startOver(text, warnings = []) {
  forText.abort();
  forQuestion.abort();
  forText = new AbortController();
  Object.assign(state, BLANK, { text, warnings });
  redraw();
  return forText.signal;
}

function setStatus(status) {
  state.status = status;
  view.drawStatus(state);
}

function setProgress(progress, answer) {
  const marksChange = answer || state.answer;
  Object.assign(state, { progress, answer });
  view.drawResult(state);
  if (marksChange) view.drawText(state);
}

async function attempt(report, work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof api.Failure) report(error.notice);
    else if (error.name !== "AbortError") throw error;
  }
}
