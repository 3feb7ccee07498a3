// Puts the page together.

import { drawActions, enableActions } from "./actions.js";
import { watchCamera } from "./camera.js";
import { wirePushToTalk, wireTextBox } from "./composer.js";
import { $, all } from "./dom.js";
import { Hands } from "./hands.js";
import { Link } from "./link.js";
import { showStatus, wireStatus } from "./status.js";
import { wireStops } from "./stops.js";
import { Transcript } from "./transcript.js";
import { View } from "./view.js";
import { language, speak, words } from "./words.js";

const described = await (await fetch("setup")).text();
const setup = JSON.parse(described);
speak(setup.words);
if (setup.locked) askForToken();
else start();

function askForToken() {
  $("#login").showModal();
  $("#login").oncancel = (event) => event.preventDefault();
  $("#login form").onsubmit = async (event) => {
    event.preventDefault();
    const answer = await fetch("login", { method: "POST", body: $("#token").value });
    if (answer.ok) location.reload();
    $("#login [role=alert]").hidden = answer.ok;
  };
}

function start() {
  const link = new Link();
  const hands = new Hands(link, new View(link, setup));
  wireStops((kind) => hands.stop(kind));
  const transcript = new Transcript(link);
  wireStatus(link);
  wireTextBox(link, setup);
  wirePushToTalk(link, setup);
  wireCamera(link);
  link.on("frame", (frame) => frame.robot && enableActions(link));
  link.on("lost", () => enableActions(link));
  link.on("retry", async () => {
    // Another robot's graph may have taken this port, and its page must say so.
    const now = await fetch("setup").then((answer) => answer.ok && answer.text(), () => false);
    if (now && now !== described) location.reload();
    else link.connect();
  });

  function translate(chosen) {
    speak(setup.words, chosen);
    $("#language").value = language;
    const name = [words.robots[setup.robot] ?? setup.robot, setup.namespace.slice(1)].filter(Boolean).join(" / ");
    $("#robot").textContent = name;
    $("#mode").textContent = setup.simulated ? words.page.simulated : words.page.real;
    document.title = `${name} · Biddable`;
    drawActions(link, setup);
    showStatus(link);
    transcript.redraw();
  }
  $("#language").onchange = (event) => translate(event.target.value);
  translate();
  $("#mode").classList.toggle("real", !setup.simulated);
  for (const cap of all("[data-key]")) cap.classList.toggle("idle", setup.idle_keys.includes(cap.dataset.key));
  // A newcomer who starts typing must be talking, not driving.
  if (matchMedia("(pointer: fine)").matches) $("#text").focus();
  link.connect();
}

function wireCamera(link) {
  const figure = $("#camera");
  let popped;
  $("#pop-out").onclick = () => (popped = open("camera.html", "", "popup,width=800,height=520"));
  link.on("frame", () => (figure.hidden = link.state.health.camera[0] === "absent" || popped?.closed === false));
  watchCamera(figure);
}
