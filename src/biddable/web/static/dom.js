// Text only ever enters the page as text nodes, so markup in it stays text.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children.filter(Boolean));
  return element;
}

/** Hides the element when there is nothing to say. */
export function show(element, text) {
  element.hidden = !text;
  element.textContent = text || "";
}

const NOTICE_MS = 6000;
let noticeTimer;

export function notify(text) {
  show($("#notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => show($("#notice"), ""), NOTICE_MS);
}
