// Keeps the page up to date. A hidden page asks for nothing, so the server draws nothing for it.

import { CameraCard } from "./camera.js";
import { element, find, getJson, request, sleep } from "./common.js";
import { refreshCounts } from "./counts.js";
import { editRules } from "./editor.js";
import { refreshEvents } from "./events.js";

// A browser opens six connections to a host; the rest are for events and clips.
const PICTURE_FETCHES = 3;
const login = find("#login");
let cards = [], started = null;

const size = (bytes) => (bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${Number((bytes / 1e9).toFixed(1))} GB`);

function showProblems(problems) {
  const node = find("#problems");
  if (node.textContent !== problems.join("")) node.replaceChildren(...problems.map((text) => element("p", {}, text)));
}

async function buildCards(status) {
  cards = status.cameras.map((camera) => new CameraCard(camera, editRules));
  cards.forEach((card, index) => card.show(status.cameras[index]));
  if (cards.length === 1) cards[0].node.classList.add("large");
  find("#cameras").replaceChildren(...cards.map((card) => card.node));
  const filter = find("#camera-filter");
  filter.replaceChildren(filter.firstChild, ...cards.map((card) => new Option(card.name, card.name)));
  await Promise.all(cards.map((card) => card.loadRules()));
}

async function refresh() {
  const status = await getJson("api/status");
  // After a restart the site may have other cameras.
  if (status.started !== started) await buildCards(status);
  started = status.started;
  cards.forEach((card, index) => card.show(status.cameras[index]));
  const online = status.cameras.filter((camera) => camera.state === "online").length;
  document.title = `${status.site} · uavwatch`;
  find("#site").textContent = status.site;
  find("#online").textContent = `${online} of ${cards.length} camera${cards.length > 1 ? "s" : ""} online`;
  find("#storage").textContent = `Storage: ${size(status.storage.bytes)} of ${size(status.storage.budget)}`;
  showProblems(status.problems);
  await Promise.all([refreshEvents(status.latest_event), refreshCounts(status)]);
}

function showFailure(error) {
  started = null;
  find("#online").textContent = "";
  cards.forEach((card) => card.show({ ...card.status, state: "unknown", fps: null }));
  if (error.status === 401) login.showModal();
  else showProblems([error.status ? error.message : "uavwatch does not answer. This page keeps trying."]);
}

async function keepRefreshing() {
  for (;;) {
    if (!document.hidden && !login.open) await refresh().catch(showFailure);
    await sleep(1000);
  }
}

async function keepFetchingPictures() {
  for (;;) {
    const waiting = document.hidden ? [] : cards.filter((card) => card.wantsPicture);
    const [next] = waiting.sort((one, other) => one.askedAt - other.askedAt);
    await (next ? next.fetchPicture() : sleep(25));
  }
}

login.querySelector("form").onsubmit = async (event) => {
  event.preventDefault();
  const input = login.querySelector("input");
  // A header holds bytes, not letters.
  const token = String.fromCharCode(...new TextEncoder().encode(input.value));
  try {
    await request("api/login", { method: "POST", headers: { Authorization: `Bearer ${token}` } });
    input.value = "";
    login.close();
  } catch (error) {
    login.querySelector("p").textContent = error.message;
  }
};

keepRefreshing();
for (let count = 0; count < PICTURE_FETCHES; count++) keepFetchingPictures();
