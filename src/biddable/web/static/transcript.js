// What became of each utterance, and the question that is open.

import { $, make } from "./dom.js";
import { language, words } from "./words.js";

const ENTRIES_KEPT = 100;
// Yes sleeps this long, so that a click aimed at one question cannot land on the next.
const READING_MS = 350;
// The person's own time would dwarf the rest of the bar.
const UNTIMED = ["speaking", "waiting"];

export class Transcript {
  #rows = new Map();
  #asked = "";
  #waking;

  constructor(link) {
    this.link = link;
    for (const yes of [true, false]) {
      const button = $(yes ? "#yes" : "#no");
      let pressedOn;
      button.onpointerdown = () => (pressedOn = this.#asked);
      button.onclick = (event) => {
        const question = event.pointerType ? pressedOn : this.#asked;
        link.send({ do: "answer", question, yes });
      };
    }
    link.on("frame", (frame) => (frame.entries || frame.gate) && this.update(frame.entries));
    link.on("lost", () => this.#ask());
  }

  redraw() {
    this.update([...this.#rows.values()].map((row) => row.entry));
  }

  update(entries = []) {
    const list = $("#transcript");
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
    for (const entry of entries) {
      const element = row(entry);
      const old = this.#rows.get(entry.id);
      if (old) old.element.replaceWith(element);
      else list.append(element);
      this.#rows.set(entry.id, { entry, element });
    }
    const running = this.link.state.gate?.running ?? [];
    for (const [id, { element }] of this.#rows) {
      element.classList.toggle("running", running.includes(id));
      if (this.#rows.size > ENTRIES_KEPT && !running.includes(id)) {
        element.remove();
        this.#rows.delete(id);
      }
    }
    $("#welcome").hidden = this.#rows.size > 0;
    this.#ask();
    if (following) list.scrollTop = list.scrollHeight;
  }

  #ask() {
    const gate = this.link.live ? this.link.state.gate : {};
    const entry = this.#rows.get(gate.question)?.entry;
    // Nobody can agree to a plan that they cannot see.
    const id = entry?.verdict ? entry.id : "";
    const card = $("#question");
    card.hidden = !id;
    if (id) {
      card.dataset.risk = gate.risk;
      card.querySelector("p").textContent = entry.question || `${words.page.go_ahead} (${entry.verdict[2]})`;
      card.querySelector("code").textContent = entry.steps.map(([step]) => step).join(" → ");
    }
    if (id === this.#asked) return;
    this.#asked = id;
    $("#yes").disabled = true;
    clearTimeout(this.#waking);
    this.#waking = setTimeout(() => ($("#yes").disabled = false), READING_MS);
  }
}

function row(entry) {
  const { kind, text, verdict, result } = entry;
  const time = new Date(entry.at).toLocaleTimeString(language, { hourCycle: "h23" });
  const how = words.kinds[entry.goal ? "goal" : kind || "program"];
  const said = { typed: "p", spoken: "p", key: "kbd" }[kind] ?? "code";
  const shown = kind === "button" && entry.steps.length ? "" : text;
  const outcome = entry.took_over ? "took_over" : result?.[0];
  const steps = entry.steps.map(([step, inserted]) => make("code", inserted ? "inserted" : "", step));
  const element = make(
    "article",
    `entry ${outcome ?? ""} ${entry.goal ? "of-goal" : ""}`,
    make("div", "meta", make("span", "", how, entry.source !== "page" && entry.source && ` · ${entry.source}`), make("time", "", time)),
    shown && make(said, "heard", shown),
    steps.length > 0 && make("div", "steps", ...steps),
    make(
      "div",
      "tags",
      said === "p" && entry.route && tag("route", words.routes[entry.route] ?? entry.route),
      verdict && tag(`verdict ${verdict[0]}`, words.verdicts[verdict[0]], ...verdict.slice(1)),
      entry.took_over && tag("result took_over", words.outcomes.took_over),
      result && tag(`result ${result[0]}`, words.outcomes[result[0]] ?? result[0], ...after(verdict, result)),
    ),
    entry.replies.length > 0 && make("p", "reply", entry.replies.join(language === "en" ? " " : "")),
    ["refused", "failed", "unknown"].includes(outcome) && result[2] && make("p", "reason", result[2]),
    timeBar(entry.times.filter(([name]) => !UNTIMED.includes(name))),
  );
  element.dataset.id = entry.id;
  return element;
}

/** A result's rule and reason, with the rule left out when it adds nothing. */
const after = (verdict, [outcome, rule, reason]) => [outcome === "done" || rule === verdict?.[1] ? "" : rule, reason];

function tag(classes, label, rule, reason) {
  const element = make("span", `tag ${classes}`, label, rule && make("code", "", rule));
  element.title = [words.rules[rule], reason].filter(Boolean).join("\n");
  return element;
}

function timeBar(times) {
  if (!times.length) return null;
  const parts = times.map(([name, ms]) => {
    const part = make("i", name);
    part.style.flexGrow = Math.max(ms, 1);
    return part;
  });
  const figure = (ms) => (ms < 1000 ? `${ms < 10 ? ms : Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
  const legend = times.map(([name, ms]) => make("span", "", make("i", name), `${words.times[name]} ${figure(ms)}`));
  return make("div", "times", make("div", "bar", ...parts), make("div", "legend", ...legend));
}
