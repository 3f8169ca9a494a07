// The event list, and playback.

import { capital, duration, element, find, getJson, request, sleep } from "./common.js";

const PAGE = 50;
const LEAD_SECONDS = 3;
const CLIP_WAIT_SECONDS = 120;
const THUMB_RATIO = 5 / 3, MARGIN = 1.5, MOST_ZOOM = 5;
const list = find("#events"), player = find("#player");
const video = player.querySelector("video"), snapshot = player.querySelector("img");
let kept = PAGE, newest = null, generation = 0, playing = null;

const PHRASES = {
  appeared: (event) => `${event.class} appeared`,
  crossed: (event) => `${event.class} crossed ${event.rule}: ${event.direction}`,
  entered: (event) => `${event.class} entered ${event.rule}`,
  exited: (event) => `${event.class} left ${event.rule} after ${duration(event.seconds)}`,
  dwell: (event) => `${event.class} in ${event.rule} for ${duration(event.seconds)}`,
  camera_down: (event) => `camera down: ${event.reason}`,
  camera_up: (event) => `camera back after ${duration(event.seconds)}`,
};
const describe = (event) => capital(PHRASES[event.kind](event));
const address = (path) => path.split("/").map(encodeURIComponent).join("/");

function placeAndTime(event) {
  const when = new Date(1000 * event.time), isToday = when.toDateString() === new Date().toDateString();
  const track = event.track ? ` · track ${event.track}` : "";
  return `${isToday ? when.toLocaleTimeString() : when.toLocaleString()} · ${event.camera}${track}`;
}

// Events in one scene have nearly the same snapshot, so a thumbnail closes in on its object.
function closeUp(image, { box, size }) {
  if (!box || !size) return image;
  const [left, top, right, bottom] = box, [width, height] = size;
  const wanted = MARGIN * Math.max(right - left, THUMB_RATIO * (bottom - top));
  const wide = Math.min(Math.max(wanted, width / MOST_ZOOM), width, THUMB_RATIO * height), tall = wide / THUMB_RATIO;
  const start = (middle, part, whole) => `${(-100 * Math.min(Math.max(middle - part / 2, 0), whole - part)) / part}%`;
  Object.assign(image.style, { width: `${(100 * width) / wide}%`, height: `${(100 * height) / tall}%` });
  Object.assign(image.style, { left: start((left + right) / 2, wide, width), top: start((top + bottom) / 2, tall, height) });
  return image;
}

function row(event) {
  const thumb = element("div", { className: "thumb" });
  if (event.snapshot) {
    const image = element("img", { loading: "lazy", alt: "", src: address(event.snapshot), onerror: () => image.remove() });
    thumb.append(closeUp(image, event));
  }
  const text = element("div", {}, element("span", {}, describe(event)), element("small", {}, placeAndTime(event)));
  const properties = { className: `event ${event.kind}`, disabled: !(event.snapshot || event.clip), eventId: event.id };
  return element("button", { ...properties, onclick: () => play(event) }, thumb, text);
}

function query(extra = {}) {
  const filters = { camera: find("#camera-filter").value, kind: find("#kind-filter").value };
  const given = Object.entries({ ...filters, ...extra, limit: PAGE }).filter(([, value]) => value);
  return getJson(`api/events?${new URLSearchParams(given)}`);
}

export async function refreshEvents(latest) {
  if (latest === newest) return;
  const asked = generation, events = await query();
  if (asked !== generation) return;
  newest = latest;
  const fresh = events.filter((event) => event.id > (list.firstChild?.eventId ?? 0));
  // A whole page of new events may not join up with the old ones.
  if (fresh.length === PAGE) list.replaceChildren();
  list.prepend(...fresh.map(row));
  if (list.children.length >= kept || fresh.length === PAGE) find("#older").hidden = false;
  while (list.children.length > kept) list.lastChild.remove();
  find("#no-events").hidden = list.children.length > 0;
}

function filter() {
  [kept, newest, generation] = [PAGE, null, generation + 1];
  list.replaceChildren();
  find("#older").hidden = true;
  refreshEvents(-1).catch(() => {});
}

async function showOlder() {
  const asked = generation, before = list.lastChild.eventId, events = await query({ before });
  if (asked !== generation || before !== list.lastChild.eventId) return;
  kept += PAGE;
  list.append(...events.map(row));
  find("#older").hidden = events.length < PAGE;
}

function showMedium(isClip) {
  video.hidden = !isClip;
  snapshot.hidden = isClip || !playing.snapshot;
  find("#show-clip").ariaPressed = isClip;
  find("#show-snapshot").ariaPressed = !isClip;
  if (isClip) video.play().catch(() => {});
  else video.pause();
}

async function play(event) {
  playing = event;
  player.querySelector("h2").textContent = describe(event);
  player.querySelector("span").textContent = placeAndTime(event);
  snapshot.src = event.snapshot ? address(event.snapshot) : "";
  find("#show-snapshot").disabled = !event.snapshot;
  find("#show-clip").disabled = find("#download").hidden = true;
  find("#player-note").textContent = event.clip ? "" : "This event has no clip.";
  showMedium(false);
  player.showModal();
  if (event.clip && (await clipExists(event)) && playing === event) {
    find("#player-note").textContent = "";
    find("#download").hidden = false;
    find("#download").href = address(event.clip);
    video.src = `${address(event.clip)}#t=${Math.max(event.clip_time - LEAD_SECONDS, 0)}`;
  }
}

async function clipExists(event) {
  while (playing === event) {
    if (await request(address(event.clip), { method: "HEAD" }).catch(() => null)) return true;
    const isRecent = Date.now() / 1000 - event.time < CLIP_WAIT_SECONDS;
    find("#player-note").textContent = isRecent ? "The clip is still being recorded." : "The clip is no longer kept.";
    if (!isRecent) break;
    await sleep(1000);
  }
  return false;
}

video.onloadedmetadata = () => {
  find("#show-clip").disabled = false;
  showMedium(true);
};
video.onerror = () => (find("#player-note").textContent = "This browser cannot play the camera's codec.");
snapshot.onerror = () => (snapshot.hidden = true);
player.onclose = () => {
  playing = null;
  video.removeAttribute("src");
  video.load();
};
find("#show-clip").onclick = () => showMedium(true);
find("#show-snapshot").onclick = () => showMedium(false);
find("#camera-filter").onchange = find("#kind-filter").onchange = filter;
find("#older").onclick = () => showOlder().catch(() => {});
