// The connection to web_node. It sends nothing from before it was lost, and comes back by itself.

import { language } from "./words.js";

const SILENT_MS = 1500;
const DEAD_MS = 6000;
const RETRY_MS = 1000;

/** Fires `frame` with what changed, then `lost` when frames stop coming. */
export class Link extends EventTarget {
  state = {};
  live = false;
  #socket;
  #watchdogs = [];

  connect() {
    const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
    this.#socket = socket;
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#watch();
  }

  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  /** Whether it went out. */
  send(order) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ token: this.state.token, language, ...order }));
    return true;
  }

  #take(frame) {
    // Timers are slowed in a hidden tab and messages are not, so the heartbeat rides on these.
    Object.assign(this.state, frame);
    this.send({ do: "beat" });
    const returned = !this.live;
    this.live = true;
    this.#watch();
    this.dispatchEvent(new CustomEvent("frame", { detail: returned ? this.state : frame }));
    delete this.state.entries;
  }

  #watch() {
    this.#watchdogs.forEach(clearTimeout);
    this.#watchdogs = [setTimeout(() => this.#lose(), SILENT_MS), setTimeout(() => this.#drop(), DEAD_MS)];
  }

  #lose() {
    this.live = false;
    this.dispatchEvent(new CustomEvent("lost"));
  }

  #drop() {
    this.#watchdogs.forEach(clearTimeout);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#lose();
    setTimeout(() => this.dispatchEvent(new CustomEvent("retry")), RETRY_MS);
  }
}
