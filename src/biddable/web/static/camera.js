// The live camera. It asks for one picture at a time, so a slow link shows fewer and none is late.

import { pause } from "./dom.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 4000;

export async function watchCamera(figure) {
  const image = figure.querySelector("img");
  let number = 0;
  for (;;) {
    let shown = false;
    try {
      if (!figure.hidden && !document.hidden) {
        const answer = await fetch(`picture?after=${number}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
        if (answer.status === 200) {
          const old = image.src;
          number = answer.headers.get("Number");
          image.src = URL.createObjectURL(await answer.blob());
          URL.revokeObjectURL(old);
          await image.decode();
          shown = true;
        }
      }
    } catch {
      // The node is away or the picture was damaged. The caption says so until the next one.
    }
    figure.classList.toggle("showing", shown);
    if (!shown) await pause(RETRY_MS);
  }
}
