// Posture, battery, health and the banners.

import { $, make, notify, show } from "./dom.js";
import { words } from "./words.js";

const LOW_BATTERY = 20;
// A takeover is refused for a moment while the last motion ends, which is not worth showing.
const REFUSAL_DELAY_MS = 500;
let refusalTimer;

export function wireStatus(link) {
  let noticed = 0;
  link.on("frame", (frame) => {
    if (frame.gate || frame.robot || frame.health) showStatus(link);
    if (!frame.notice) return;
    const [serial, rule, reason] = frame.notice;
    if (serial && serial !== noticed) notify(words.rules[rule] || reason);
    noticed = serial;
  });
  link.on("lost", () => showStatus(link));
  $("#reset").onclick = () => link.send({ do: "reset" });
  addEventListener("pointerdown", (event) => event.target.closest("#health") || ($("#health").open = false));
}

export function showStatus(link) {
  // What was last heard must not pass for the present.
  const { gate, robot, health } = link.live ? link.state : {};
  document.body.classList.toggle("live", link.live);
  show($("#offline"), !gate ? words.page.offline : !gate.live && words.page.no_gate);
  $("#latch").hidden = !link.state.gate?.latched;
  clearTimeout(refusalTimer);
  const refusal = gate?.refusal && `${words.page.not_driving} (${gate.refusal})`;
  refusalTimer = setTimeout(() => show($("#refusal"), refusal), refusal ? REFUSAL_DELAY_MS : 0);

  const posture = robot?.posture ?? "unknown";
  const readiness = posture !== "unknown" && words.postures[robot.readiness];
  $("#posture").textContent = [words.postures[posture], readiness].filter(Boolean).join(" · ");
  $("#posture").dataset.posture = posture;
  const battery = robot?.battery ?? null;
  $("#battery span").textContent = battery === null ? "–" : `${battery}%`;
  $("#battery .cell i").style.width = `${battery ?? 0}%`;
  $("#battery").classList.toggle("low", battery !== null && battery <= LOW_BATTERY);

  const lamps = Object.keys(words.lamps).map((name) => [name, ...(health?.[name] ?? ["silent", ""])]);
  const lamp = (tag, name, level) => make(tag, `lamp ${name} ${level}`, make("span", "", words.lamps[name]));
  $("#lamps").replaceChildren(...lamps.map(([name, level]) => lamp("span", name, level)));
  $("#conditions").replaceChildren(
    ...lamps.flatMap(([name, level, message]) => [
      lamp("dt", name, level),
      make("dd", "", make("b", "", words.levels[level]), message),
    ]),
  );
}
