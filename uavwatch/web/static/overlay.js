// Lines and zones over a picture. Points are shares of its width and height.

import { element } from "./common.js";

export const KINDS = ["ignore", "zones", "lines"];
const ARROW = 0.07;

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export function placed(node, [x, y]) {
  Object.assign(node.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  return node;
}

function tag(kind, text, [x, y]) {
  const node = placed(element("span", { className: `tag ${kind}` }, text), [x, y]);
  // It sits beside its point, on the side that has room.
  node.style.translate = `${x > 0.7 ? "calc(-100% - 6px)" : "6px"} ${y < 0.1 ? "6px" : "calc(-100% - 6px)"}`;
  return node;
}

// From the middle of a line in its first direction; the last point is the tip.
function arrow([[x1, y1], [x2, y2]], ratio) {
  const length = Math.hypot((x2 - x1) * ratio, y2 - y1) || 1;
  const [alongX, alongY] = [((x2 - x1) * ratio) / length, (y2 - y1) / length];
  const at = (out, aside) => [
    (x1 + x2) / 2 + (ARROW * (aside * alongX - out * alongY)) / ratio,
    (y1 + y2) / 2 + ARROW * (aside * alongY + out * alongX),
  ];
  return [at(0, 0), at(1, 0), at(0.65, 0.28), at(1, 0), at(0.65, -0.28), at(1, 0)];
}

export function drawRules(overlay, rules, ratio) {
  const canvas = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const tags = [];
  for (const kind of KINDS) {
    for (const rule of rules[kind]) {
      canvas.append(svg(kind === "lines" ? "polyline" : "polygon", { class: kind, points: rule.points.join(" ") }));
      if (rule.name && rule.points.length) tags.push(tag(kind, rule.name, rule.points[0]));
      if (kind === "lines" && rule.points.length === 2) {
        const points = arrow(rule.points, ratio);
        canvas.append(svg("polyline", { class: kind, points: points.join(" ") }));
        tags.push(tag(kind, rule.directions[0], points.at(-1)));
      }
    }
  }
  overlay.replaceChildren(canvas, ...tags);
}
