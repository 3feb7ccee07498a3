// The keyboard and the joystick.

import { $, all } from "./dom.js";
import { stop } from "./stops.js";

const DRIVING = { W: ["ahead", 1], S: ["ahead", -1], A: ["aside", 1], D: ["aside", -1] };
const ACTING = ["Q", "E", "G", "K", "R"];
const VIEWS = { 1: "shoulder", 2: "eye" };
const DEAD_ZONE = 0.2;

// By position, so that an input method or another layout changes nothing.
const nameOf = (event) => event.code.replace(/^(Key|Digit)|(?<=Shift)(Left|Right)$/, "");

export class Hands {
  // Driving keys that count, oldest first. One that was down through a stop is not among them.
  #keys = [];
  #shift = false;
  #stick = null;
  #finger = null;
  #pressing = false;

  constructor(link, view) {
    this.link = link;
    this.view = view;
    addEventListener("keydown", (event) => this.#keyDown(event), true);
    addEventListener("keyup", (event) => this.#keyUp(event), true);
    addEventListener("blur", () => this.#leave());
    addEventListener("pagehide", () => this.#leave());
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave());
    // A menu swallows the release of any key that is down.
    addEventListener("contextmenu", () => this.letGo());
    $("#language").addEventListener("pointerdown", () => this.letGo());
    $("#text").addEventListener("focus", () => this.letGo());
    link.on("lost", () => this.letGo());
    link.on("frame", (frame) => ("let_go" in frame ? this.letGo() : this.#push()));
    this.#wireJoystick($("#joystick"));
  }

  stop(kind) {
    stop(kind, this.link);
    this.letGo();
  }

  letGo() {
    this.#keys = [];
    this.#stick = this.#finger = null;
    this.#push();
    for (const key in DRIVING) light(key, false);
    $("#joystick i").style.translate = "";
  }

  #leave() {
    this.letGo();
    this.link.send({ do: "blur" });
    this.#shift = false;
    for (const cap of all("[data-key]")) cap.classList.remove("lit");
  }

  #keyDown(event) {
    const key = nameOf(event);
    const box = event.target.closest?.("input");
    if (box) {
      if (event.isComposing) return;
      if (key === "Escape") box.blur();
      // No text begins with a space, so there it can still mean stop.
      if (key !== "Space" || box.value) return;
    }
    if (key === "Space") {
      event.preventDefault();
      if (!event.repeat) this.stop("stop");
    } else if (event.ctrlKey || event.metaKey || event.altKey) {
      // The browser's shortcuts, during which macOS reports no release.
      return this.letGo();
    } else if (!event.repeat) {
      this.#press(key, event);
    }
    if (!event.repeat) light(key, true);
  }

  #press(key, event) {
    this.#shift = event.shiftKey;
    if (key in VIEWS) this.view.choose(VIEWS[key]);
    if (key === "G") this.view.centre();
    if (!this.link.live) return;
    if (key in DRIVING) this.#keys = [...this.#keys.filter((held) => held !== key), key];
    else if (ACTING.includes(key)) this.link.send({ do: "key", key });
    else if (key === "O") this.link.send({ do: "log" });
    this.#push();
  }

  #keyUp(event) {
    const key = nameOf(event);
    // Or it would also click whichever button has the focus, which may be Yes.
    if (key === "Space" && !event.target.closest?.("input")) event.preventDefault();
    this.#shift = event.shiftKey;
    this.#keys = this.#keys.filter((held) => held !== key);
    this.#push();
    light(key, false);
  }

  #shares() {
    if (this.#stick) return this.#stick;
    // Of two opposite keys the later wins: cancelling out would pass for a released hand.
    const { ahead = 0, aside = 0 } = Object.fromEntries(this.#keys.map((key) => DRIVING[key]));
    return this.#shift ? [ahead, aside, 0] : [ahead, 0, aside];
  }

  #push() {
    const shares = this.#shares();
    const was = this.#pressing;
    this.#pressing = shares.some(Boolean);
    const hand = this.#stick ? "joystick" : this.#keys.join("");
    if (this.#pressing) this.link.send({ do: was ? "hold" : "press", hand, shares });
    else if (was) this.link.send({ do: "release" });
  }

  #wireJoystick(pad) {
    const move = (event) => {
      if (event.pointerId !== this.#finger) return;
      const { x, y, width } = pad.getBoundingClientRect();
      const reach = width * 0.36;
      const offset = [event.clientX - x - width / 2, event.clientY - y - width / 2];
      const [right, down] = offset.map((part) => part / Math.max(reach, Math.hypot(...offset)));
      pad.firstElementChild.style.translate = `${right * reach}px ${down * reach}px`;
      const share = (part) => Math.sign(-part) * Math.min(1, Math.max(0, Math.abs(part) - DEAD_ZONE) * 1.4);
      this.#stick = [share(down), 0, share(right)];
      // The next frame carries any change, so that a fast touch screen cannot flood the link.
      if (!this.#pressing || !this.#stick.some(Boolean)) this.#push();
    };
    pad.onpointerdown = (event) => {
      if (!this.link.live || event.button) return;
      pad.setPointerCapture(event.pointerId);
      this.#finger = event.pointerId;
      move(event);
    };
    pad.onpointermove = move;
    pad.onpointerup = pad.onpointercancel = pad.onlostpointercapture = () => this.letGo();
  }
}

function light(key, lit) {
  all("[data-key]").find((cap) => cap.dataset.key === key)?.classList.toggle("lit", lit);
}
