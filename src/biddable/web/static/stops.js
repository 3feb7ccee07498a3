// Stop and the emergency stop.

import { $, notify } from "./dom.js";
import { words } from "./words.js";

const PATIENCE_MS = 2000;

/** `kind` is stop or emergency. Without a live link it takes a connection of its own. */
export async function stop(kind, link) {
  if (link?.live && link.send({ do: kind })) return;
  const request = fetch(kind, { method: "POST", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!(await request.catch(() => null))?.ok) notify(words.page.stop_unsent);
}

export function wireStops(onStop) {
  for (const kind of ["stop", "emergency"]) {
    // On the way down: a click would wait for the finger to lift, and be lost if it slid off.
    $(`#${kind}`).onpointerdown = () => onStop(kind);
    $(`#${kind}`).onclick = (event) => event.pointerType || onStop(kind);
  }
}
