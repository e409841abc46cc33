// A text with its entities and its answer marked in place.

import { element } from "./dom.js";
import { say } from "./language.js";

// Yellow is the answer's.
const HUES = { PS: 215, LC: 140, OG: 275, DT: 18, TI: 335, QT: 182 };

/** The answer may overlap entities in any way, so it is marked piece by piece inside them. */
export function markText(text, entities, answer) {
  const characters = Array.from(text); // The server counts code points, and strings do not.
  // A browser draws a PDF's page ends as nothing, or as a box.
  const slice = (start, end) => characters.slice(start, end).join("").replaceAll("\f", "\n");

  function withAnswer(start, end) {
    const from = Math.max(start, answer?.start_char ?? end);
    const to = Math.min(end, answer?.end_char ?? start);
    if (from >= to) return [slice(start, end)];
    return [slice(start, from), element("mark", {}, slice(from, to)), slice(to, end)];
  }

  const marked = new DocumentFragment();
  let position = 0;
  for (const { start_char: start, end_char: end, label, score } of entities) {
    const title = score === null ? label : `${label} ${percent(score)}`;
    const entity = element("span", { className: "entity", title }, ...withAnswer(start, end));
    entity.dataset.name = nameOf(label);
    marked.append(...withAnswer(position, start), coloured(entity, label));
    position = end;
  }
  marked.append(...withAnswer(position, characters.length));
  return marked;
}

export function legendOf(entities) {
  const counts = new Map();
  for (const { label } of entities) counts.set(label, (counts.get(label) ?? 0) + 1);
  return Array.from(counts, ([label, count]) =>
    coloured(element("li", {}, `${nameOf(label)} ${count}`), label),
  );
}

export const percent = (score) => `${Math.round(100 * score)}%`;

const nameOf = (label) => (Object.hasOwn(HUES, label) ? say("labels")[label] : label);

function coloured(node, label) {
  const hash = Array.from(label).reduce((sum, each) => (sum * 31 + each.codePointAt(0)) % 997, 0);
  const hue = Object.hasOwn(HUES, label) ? HUES[label] : 80 + ((hash * 47) % 300);
  node.style.setProperty("--hue", hue);
  return node;
}
