// The table of line crossings and zone entries, by the hour or by the day.

import { byClass, element, find, getJson, total } from "./common.js";

const table = find("#counts table"), period = find("#counts select");
let status, shown = null;

const keyOf = ({ camera, rule, direction }) => JSON.stringify([camera, rule, direction]);

// The present rules come first, with or without counts; then any that have been renamed or deleted.
function columnsOf(rows) {
  const present = status.cameras.flatMap(({ name: camera, lines, zones }) => [
    ...Object.entries(lines).flatMap(([rule, ways]) => Object.keys(ways).map((direction) => ({ camera, rule, direction }))),
    ...Object.keys(zones).map((rule) => ({ camera, rule, direction: "entered" })),
  ]);
  return new Map([...present, ...rows].map((column) => [keyOf(column), column]));
}

function line(title, rows, columns, className = "") {
  const cells = new Map([...columns.keys()].map((key) => [key, Object.create(null)]));
  for (const row of rows) {
    const cell = cells.get(keyOf(row));
    cell[row.class] = (cell[row.class] ?? 0) + row.count;
  }
  const figures = [...cells.values()].map((cell) => element("td", { title: byClass(cell) }, total(cell).toLocaleString()));
  return element("tr", { className }, element("th", {}, title), ...figures);
}

function show(rows) {
  const columns = columnsOf(rows), periods = [...new Set(rows.map((row) => row.period))].reverse();
  const heading = ({ camera, rule, direction }) =>
    element("th", {}, element("small", {}, `${camera} · ${rule}`), element("br"), element("b", {}, direction));
  table.replaceChildren(
    element("tr", {}, element("th"), ...[...columns.values()].map(heading)),
    line(period.selectedOptions[0].text, rows, columns, "total"),
    ...periods.map((each) => line(each.split(" ").at(-1), rows.filter((row) => row.period === each), columns)),
  );
  table.hidden = !columns.size;
  find("#counts p").hidden = columns.size > 0;
}

export async function refreshCounts(latest = status) {
  status = latest;
  // Once a minute too, as "today" ends without an event.
  const asked = period.value, state = JSON.stringify([asked, status.latest_event, new Date().getMinutes(), ...columnsOf([]).keys()]);
  if (state === shown) return;
  const rows = await getJson(`api/counts?${asked}`);
  if (asked !== period.value) return;
  shown = state;
  show(rows);
}

period.onchange = () => refreshCounts().catch(() => {});
