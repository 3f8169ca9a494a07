// Drawing a camera's lines, zones and ignored areas.

import { element, find } from "./common.js";
import { KINDS, drawRules, placed } from "./overlay.js";

const TITLES = { lines: "Line", zones: "Zone", ignore: "Ignored area" };
const CLOSING_PIXELS = 12;
const dialog = find("#editor"), stage = dialog.querySelector(".stage"), overlay = dialog.querySelector(".overlay");
let card, rules, draft, dragged;

export async function editRules(chosen) {
  await chosen.loadRules().catch(() => {});
  [card, rules, draft] = [chosen, structuredClone(chosen.rules), null];
  card.mirror = dialog.querySelector("img");
  card.mirror.hidden = true;
  dialog.querySelector("h2").textContent = `Rules of ${card.name}`;
  stage.style.setProperty("--ratio", card.ratio);
  find("#restore").hidden = !card.drawn;
  find("#editor-error").textContent = "";
  render();
  dialog.showModal();
}

function pointOf(event) {
  const area = stage.getBoundingClientRect();
  const share = (value) => Math.round(1000 * Math.min(Math.max(value, 0), 1)) / 1000;
  return [share((event.clientX - area.left) / area.width), share((event.clientY - area.top) / area.height)];
}

const isNear = ([x1, y1], [x2, y2]) =>
  Math.hypot((x2 - x1) * stage.clientWidth, (y2 - y1) * stage.clientHeight) < CLOSING_PIXELS;

function newRule(kind) {
  if (kind === "ignore") return { points: [] };
  const taken = new Set([...rules.lines, ...rules.zones].map((rule) => rule.name));
  let number = 1;
  while (taken.has(`${TITLES[kind]} ${number}`)) number++;
  const extra = kind === "lines" ? { directions: ["in", "out"] } : { dwell: null };
  return { name: `${TITLES[kind]} ${number}`, classes: [], points: [], ...extra };
}

function addPoint(point) {
  const { points } = draft.rule;
  if (points.length && (isNear(point, points[0]) || isNear(point, points.at(-1)))) {
    if (points.length >= 3) finishDraft();
  } else if (points.push(point) === 2 && draft.kind === "lines") {
    finishDraft();
  }
  render();
}

function finishDraft() {
  if (draft?.rule.points.length >= (draft?.kind === "lines" ? 2 : 3)) rules[draft.kind].push(draft.rule);
  draft = null;
}

function draw(pointer) {
  const shown = { ...rules };
  if (draft) shown[draft.kind] = [...rules[draft.kind], { ...draft.rule, points: [...draft.rule.points, ...(pointer ? [pointer] : [])] }];
  drawRules(overlay, shown, card.ratio);
  for (const kind of KINDS) {
    for (const point of shown[kind].flatMap((rule) => rule.points)) {
      overlay.append(placed(element("i", { className: `handle ${kind}`, point }), point));
    }
  }
}

function field(label, value, change, properties = {}) {
  const oninput = (event) => {
    change(event.target.value);
    draw();
  };
  return element("label", {}, label, element("input", { value, oninput, maxLength: 60, ...properties }));
}

function form(kind, rule) {
  const action = (text, act) => element("button", { onclick: () => (act(), render()) }, text);
  const bar = element("div", { className: "bar" }, element("b", {}, TITLES[kind]));
  if (kind === "lines") bar.append(action("Flip", () => rule.points.reverse()));
  bar.append(action("Delete", () => rules[kind].splice(rules[kind].indexOf(rule), 1)));
  const node = element("div", { className: `rule ${kind}` }, bar);
  if (kind === "ignore") return node;
  const setClasses = (text) => (rule.classes = text.split(",").map((name) => name.trim()).filter(Boolean));
  node.append(
    field("Name", rule.name, (text) => (rule.name = text)),
    field("Classes", rule.classes.join(", "), setClasses, { placeholder: "all", maxLength: 600 }),
  );
  if (kind === "lines") {
    const ways = ["With the arrow", "Against it"];
    node.append(...ways.map((label, way) => field(label, rule.directions[way], (text) => (rule.directions[way] = text))));
  } else {
    const setDwell = (text) => (rule.dwell = text ? Number(text) : null);
    node.append(field("Dwell event after (s)", rule.dwell ?? "", setDwell, { type: "number", min: 1, placeholder: "never" }));
  }
  return node;
}

function hint() {
  if (!draft) return `Drag a point to move it. An object is where its ${rules.point === "foot" ? "feet are" : "centre is"}.`;
  return draft.kind === "lines" ? "Click the line's two ends." : "Click each corner, then the first one again.";
}

function render() {
  const forms = KINDS.toReversed().flatMap((kind) => rules[kind].map((rule) => form(kind, rule)));
  find("#rule-list").replaceChildren(...(forms.length ? forms : [element("p", { className: "soft" }, "This camera has no rules yet.")]));
  find("#hint").textContent = hint();
  stage.classList.toggle("drawing", Boolean(draft));
  for (const button of dialog.querySelectorAll("[data-draw]")) button.ariaPressed = draft?.kind === button.dataset.draw;
  draw();
}

async function send(options) {
  try {
    await card.loadRules(options);
    dialog.close();
  } catch (error) {
    find("#editor-error").textContent = error.message;
  }
}

for (const button of dialog.querySelectorAll("[data-draw]")) {
  button.onclick = () => {
    const kind = button.dataset.draw, wasDrawing = draft?.kind === kind;
    finishDraft();
    if (!wasDrawing) draft = { kind, rule: newRule(kind) };
    render();
  };
}
stage.onpointerdown = (event) => {
  if (draft) return addPoint(pointOf(event));
  dragged = event.target.point;
  stage.setPointerCapture(event.pointerId);
};
stage.onpointermove = (event) => {
  dragged?.splice(0, 2, ...pointOf(event));
  if (dragged || draft) draw(pointOf(event));
};
stage.onpointerup = stage.onpointercancel = () => (dragged = null);
// Escape gives up the shape being drawn before it gives up all the changes.
dialog.oncancel = (event) => {
  if (!draft) return;
  event.preventDefault();
  draft = null;
  render();
};
dialog.onclose = () => (card.mirror = null);
find("#cancel").onclick = () => dialog.close();
find("#restore").onclick = () => send({ method: "DELETE" });
find("#save").onclick = () => {
  finishDraft();
  render();
  send({ method: "PUT", headers: { "Content-Type": "application/json" }, body: JSON.stringify(rules) });
};
