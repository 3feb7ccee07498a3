// The camera in a window of its own, where the stops still work.

import { watchCamera } from "./camera.js";
import { $ } from "./dom.js";
import { stop, wireStops } from "./stops.js";
import { speak } from "./words.js";

wireStops(stop);
addEventListener("keydown", (event) => event.code === "Space" && !event.repeat && stop("stop"));
speak((await (await fetch("setup")).json()).words);
watchCamera($("#camera"));
