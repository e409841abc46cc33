// The language in use: the one chosen last, or else the browser's.

import { WORDS } from "./words.js";

const KEY = "korqa.language";
const buttons = document.querySelectorAll("#languages button");

export function say(key, detail) {
  const words = WORDS[document.documentElement.lang][key];
  return typeof words === "function" ? words(detail) : words;
}

export function setUpLanguages(onChange) {
  const wanted = [stored(), ...navigator.languages.map((tag) => tag.split("-")[0])];
  show(wanted.find((language) => Object.hasOwn(WORDS, language)) ?? "en");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      show(button.lang);
      stored(button.lang);
      onChange();
    });
  }
}

function show(language) {
  document.documentElement.lang = language;
  for (const button of buttons) button.setAttribute("aria-pressed", button.lang === language);
  for (const each of document.querySelectorAll("[data-says]")) {
    each.textContent = say(each.dataset.says);
  }
  for (const each of document.querySelectorAll("[data-hint]")) {
    each.placeholder = say(each.dataset.hint);
  }
}

function stored(choice) {
  try {
    if (choice) localStorage.setItem(KEY, choice);
    return localStorage.getItem(KEY);
  } catch {
    return null; // The browser blocks storage.
  }
}
