// The text box and push-to-talk. Each takes the gate's token as the person begins.

import { $, notify } from "./dom.js";
import { words } from "./words.js";

const RATE = 16000;

export function wireTextBox(link, setup) {
  const box = $("#text");
  let begun;
  let last = "";
  box.maxLength = setup.max_text;
  box.addEventListener("beforeinput", () => {
    const afresh = box.selectionEnd - box.selectionStart === box.value.length;
    if (afresh || !begun) begun = link.state.token;
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" || event.isComposing || box.value) return;
    event.preventDefault();
    box.value = last;
    begun = link.state.token;
  });
  $("#composer").onsubmit = (event) => {
    event.preventDefault();
    const text = box.value.trim().toWellFormed();
    if (!text) return;
    if (!link.send({ do: "say", text, begun: begun ?? link.state.token })) return notify(words.page.offline);
    [last, box.value, begun] = [text, "", undefined];
  };
  // A click must not take the focus away unnoticed, or the next words typed would drive.
  addEventListener("mousedown", (event) => {
    if (document.activeElement === box && !event.target.closest("input, select, canvas, #keys, .entry")) {
      event.preventDefault();
    }
  });
}

export function wirePushToTalk(link, setup) {
  const button = $("#speak");
  let release = () => {};

  async function talk() {
    if (!link.live) return notify(words.page.offline);
    if (!navigator.mediaDevices) return notify(words.page.insecure);
    const { name: page, token: begun } = link.state;
    release();
    const released = new Promise((done) => {
      release = done;
      setTimeout(done, setup.longest_speech * 1000);
    });
    try {
      const pcm = await record(released, () => {
        link.send({ do: "listen" });
        button.ariaPressed = "true";
      }).finally(() => (button.ariaPressed = "false"));
      if (!pcm) return notify(words.page.speak);
      const about = JSON.stringify({ page, begun, rate: RATE, token: link.state.token });
      const answer = await fetch(`speech?${new URLSearchParams({ about })}`, { method: "POST", body: pcm });
      if (!answer.ok) throw new Error(await answer.text());
    } catch (error) {
      notify(`${words.page.unheard} (${error.message})`);
    }
  }

  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    talk();
  };
  button.onkeydown = (event) => event.key === "Enter" && !event.repeat && talk();
  button.onpointerup = button.onpointercancel = button.onkeyup = button.onblur = () => release();
  button.oncontextmenu = (event) => event.preventDefault();
  addEventListener("blur", () => release());
}

/** 16-bit mono, or null if nothing was recorded. The microphone is open only meanwhile. */
async function record(released, onListening) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true } });
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((done) => (recorder.ondataavailable = (event) => done(event.data)));
  recorder.start();
  onListening();
  await released;
  recorder.stop();
  const file = await (await recorded).arrayBuffer();
  stream.getTracks().forEach((track) => track.stop());
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(file).catch(() => null);
  return sound && Int16Array.from(sound.getChannelData(0), (x) => Math.max(-1, Math.min(1, x)) * 32767);
}
