// A button for each action in the catalogue, and the examples that greet a newcomer.

import { $, all, make } from "./dom.js";
import { words } from "./words.js";

export function drawActions(link, setup) {
  const group = (name) => {
    const buttons = setup.buttons.filter((each) => each.group === name).map((each) => button(link, each));
    return buttons.length ? [make("h2", "", words.groups[name]), make("div", "", ...buttons)] : [];
  };
  $("#actions").replaceChildren(...Object.keys(words.groups).flatMap(group));
  $("#examples").replaceChildren(
    ...words.examples.map((text) => {
      const example = make("button", "", text);
      example.onclick = () => link.send({ do: "say", text, begun: link.state.token });
      return example;
    }),
  );
  enableActions(link);
}

export function enableActions(link) {
  for (const element of all("#actions button")) {
    const lacking = link.state.robot?.unavailable[element.dataset.action];
    element.disabled = !link.live || Boolean(lacking);
    element.title = lacking ?? element.dataset.summary;
  }
}

function button(link, { action, args, side, summary, risk }) {
  const label = [words.actions[action]].flat()[side] ?? [action.replaceAll("_", " "), ...Object.values(args)].join(" ");
  const element = make("button", risk, label);
  Object.assign(element.dataset, { action, summary });
  element.onclick = () => link.send({ do: "button", action, args });
  return element;
}
