// The page's words, in the language that the person chose or the browser prefers.

import { all } from "./dom.js";

const STORED = "biddable.language";
export let language = "en";
export let words = {};

export function speak(languages, chosen) {
  if (chosen) localStorage.setItem(STORED, chosen);
  const wishes = [localStorage.getItem(STORED), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  language = wishes.find((wish) => wish in languages) ?? "en";
  words = languages[language];
  document.documentElement.lang = language;
  for (const element of all("[data-word]")) element.textContent = words.page[element.dataset.word];
  for (const element of all("[data-label]")) {
    const label = words.page[element.dataset.label];
    element.setAttribute("aria-label", label);
    if (element.matches("input")) element.placeholder = label;
    else if (element.matches("button")) element.title = label;
  }
}
