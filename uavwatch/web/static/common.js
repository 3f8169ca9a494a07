// Elements and requests. Text only ever goes into the page as text.

export const find = (selector) => document.querySelector(selector);
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const byClass = (counts) => Object.entries(counts).map(([name, count]) => `${name}: ${count}`).join(", ") || "none";
export const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const cameraPath = (name) => `api/cameras/${encodeURIComponent(name)}`;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function request(path, options = {}) {
  const response = await fetch(path, { signal: AbortSignal.timeout(8000), ...options });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `The server answered ${response.status}.`), { status: response.status });
}

export const getJson = async (path, options) => (await request(path, options)).json();

export function duration(seconds) {
  if (seconds < 120) return `${seconds < 9.5 ? seconds.toFixed(1) : Math.round(seconds)}\u00a0s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
