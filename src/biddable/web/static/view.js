// The 3D view. A worker draws it, so that no key or stop ever waits for a frame.

import { $, all, make } from "./dom.js";

const SHOWN = ["body", "joints", "eye", "layout", "ball"];
const LONGEST_CLIP_MS = 120_000;
const CLIP_TYPES = ["video/webm", "video/mp4"];

export class View {
  #canvas = $("#scene");
  #worker = new Worker("scene.js", { type: "module" });
  #orbit;
  #recorder;

  constructor(link, setup) {
    const screen = this.#canvas.getContext("bitmaprenderer");
    this.#worker.onmessage = ({ data: picture }) => {
      Object.assign(this.#canvas, { width: picture.width, height: picture.height });
      screen.transferFromImageBitmap(picture);
      this.#canvas.classList.add("drawn");
      // A hidden tab gets no animation frames, so nothing is drawn for it.
      requestAnimationFrame(() => this.#tell({ shown: true }));
    };
    this.#worker.onerror = () => {
      $("#no-scene").hidden = false;
      $("#stage .tools").hidden = true;
    };
    this.#tell({ robot: setup.robot, mount: setup.eye });
    this.centre();
    link.on("frame", (frame) => {
      const news = SHOWN.filter((part) => part in frame).map((part) => [part, frame[part]]);
      if (news.length) this.#tell(Object.fromEntries(news));
    });
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      this.#tell({ size: [width, height, devicePixelRatio] });
    }).observe($("#stage"));
    for (const button of all("[data-view]")) button.onclick = () => this.choose(button.dataset.view);
    $("#record").onclick = () => (this.#recorder ? this.#recorder.stop() : this.#record(setup.robot));
    this.#wireOrbit();
  }

  choose(view) {
    for (const button of all("[data-view]")) button.ariaPressed = String(button.dataset.view === view);
    this.#tell({ view });
  }

  centre() {
    this.#orbit = { around: -0.5, above: 0.3, away: 1 };
    this.#tell({ orbit: this.#orbit });
  }

  #tell(news) {
    this.#worker.postMessage(news);
  }

  #wireOrbit() {
    const within = (low, value, high) => Math.max(low, Math.min(high, value));
    const turn = (right, down, out) => {
      const { around, above, away } = this.#orbit;
      this.#orbit = {
        around: around - right / 150,
        above: within(0.03, above + down / 200, 1.5),
        away: within(0.5, away * Math.exp(out / 800), 6),
      };
      this.#tell({ orbit: this.#orbit });
    };
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => event.buttons && turn(event.movementX, event.movementY, 0);
    canvas.addEventListener("wheel", (event) => turn(0, 0, event.deltaY), { passive: true });
    canvas.ondblclick = () => this.centre();
  }

  #record(robot) {
    const mimeType = CLIP_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    const recorder = new MediaRecorder(this.#canvas.captureStream(), { mimeType });
    const limit = setTimeout(() => recorder.stop(), LONGEST_CLIP_MS);
    const set = (recording) => {
      this.#recorder = recording ? recorder : null;
      $("#record").ariaPressed = String(recording);
      this.#tell({ recording });
    };
    recorder.ondataavailable = ({ data }) => {
      clearTimeout(limit);
      set(false);
      recorder.stream.getTracks().forEach((track) => track.stop());
      const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "-");
      const download = `biddable-${robot}-${stamp}.${mimeType.split("/")[1]}`;
      const href = URL.createObjectURL(data);
      Object.assign(make("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), LONGEST_CLIP_MS);
    };
    recorder.start();
    set(true);
  }
}
