// One camera's card.

import { byClass, cameraPath, capital, duration, element, getJson, request, total } from "./common.js";
import { drawRules } from "./overlay.js";

const SHORTEST_FRAME = 66;
const STALE = 2500;
const NOTICES = {
  connecting: ["Connecting", ""],
  ended: ["Ended", "The recording is over"],
  unknown: ["No connection", "uavwatch does not answer"],
};

const figure = (count, word) => [element("b", {}, count.toLocaleString()), ` ${word}`];

function chips(status) {
  const chip = (kind, title, ...content) => element("span", { className: `chip ${kind}`, title }, ...content);
  const objects = Object.entries(status.counts).map(([name, count]) => chip("", "Counted so far", ...figure(count, name)));
  const lines = Object.entries(status.lines).map(([name, ways]) => {
    const title = Object.entries(ways).map(([way, counts]) => `${way}: ${byClass(counts)}`).join("\n");
    return chip("lines", title, name, ...Object.entries(ways).flatMap(([way, counts]) => [" · ", ...figure(total(counts), way)]));
  });
  const zones = Object.entries(status.zones).map(([name, zone]) => {
    const stay = zone.mean_seconds === null ? "" : ` · mean stay ${duration(zone.mean_seconds)}`;
    const figures = [...figure(total(zone.inside), "inside · "), ...figure(total(zone.entered), "entered")];
    return chip("zones", `inside: ${byClass(zone.inside)}\nentered: ${byClass(zone.entered)}`, `${name} · `, ...figures, stay);
  });
  const all = [...objects, ...lines, ...zones];
  return [element("span", { className: "soft" }, all.length ? "So far" : "Nothing counted yet"), ...all];
}

function healthOf(status) {
  const skipped = (100 * status.skipped) / Math.max(status.frames + status.skipped, 1);
  const parts = status.fps === null ? [status.source] : [`${status.fps} fps`, `${Math.round(1000 * status.delay)} ms delay`];
  if (status.state === "online" && skipped >= 0.5) parts.push(`${Math.round(skipped)}% skipped`);
  if (status.outages) parts.push(`${status.outages} outage${status.outages > 1 ? "s" : ""}`);
  return parts.join(" · ");
}

export class CameraCard {
  rules = { lines: [], zones: [], ignore: [] };
  mirror = null;
  askedAt = 0;
  shownAt = 0;
  isFetching = false;

  constructor(status, onEdit) {
    this.name = status.name;
    this.image = element("img", { alt: `The view of ${this.name}` });
    this.overlay = element("div", { className: "overlay" });
    this.stage = element("div", { className: "stage" }, this.image, this.overlay);
    this.notice = element("div", { className: "notice" });
    this.health = element("small");
    this.counts = element("div", { className: "counts" });
    const title = element("h2", {}, this.name);
    const edit = element("button", { onclick: () => onEdit(this) }, "Rules");
    const bar = element("div", { className: "bar" }, element("i", { className: "dot" }), title, this.health, edit);
    const screen = element("div", { className: "screen", onclick: () => this.toggleSize() }, this.stage, this.notice);
    this.node = element("article", { className: "card camera" }, bar, screen, this.counts);
    new IntersectionObserver((entries) => (this.isInView = entries.at(-1).isIntersecting)).observe(screen);
  }

  get ratio() {
    return this.status.width / this.status.height || 16 / 9;
  }

  toggleSize() {
    this.node.classList.toggle("large");
    this.node.scrollIntoView({ block: "nearest" });
  }

  async loadRules(options) {
    Object.assign(this, await getJson(`${cameraPath(this.name)}/rules`, options));
    this.show(this.status);
  }

  show(status) {
    this.status = status;
    this.node.dataset.state = status.state;
    this.health.textContent = healthOf(status);
    this.health.title = `${status.source}${status.width ? `, ${status.width}×${status.height}` : ""}`;
    const counts = JSON.stringify([status.counts, status.lines, status.zones]);
    if (counts !== this.shownCounts) this.counts.replaceChildren(...chips(status));
    this.shownCounts = counts;
    this.stage.style.setProperty("--ratio", this.ratio);
    drawRules(this.overlay, this.rules, this.ratio);
    this.showPictureOrNotice();
  }

  // An old picture would pass for a quiet scene, so it is taken away.
  showPictureOrNotice() {
    const { state, reason, fps, frame_age: age } = this.status;
    const isStalled = age > Math.max(STALE / 1000, 2 / fps);
    const isLive = state === "online" && !isStalled && performance.now() - this.shownAt < 2 * STALE;
    const [title, detail] = NOTICES[state] ?? (reason ? ["Offline", capital(reason)] : ["Waiting for video", ""]);
    this.notice.replaceChildren(element("b", {}, title), detail);
    this.stage.hidden = !isLive;
    this.notice.hidden = isLive;
    if (this.mirror) this.mirror.hidden = !isLive;
  }

  get wantsPicture() {
    const isDue = performance.now() - this.askedAt >= Math.max(SHORTEST_FRAME, 1000 / Math.max(this.status.fps, 1));
    return isDue && !this.isFetching && this.status.state === "online" && (this.isInView || Boolean(this.mirror));
  }

  async fetchPicture() {
    Object.assign(this, { isFetching: true, askedAt: performance.now() });
    const width = Math.round((this.mirror?.parentNode ?? this.stage.parentNode).clientWidth * devicePixelRatio) || 640;
    try {
      const picture = await (await request(`${cameraPath(this.name)}/picture.jpg?width=${width}`)).blob();
      const old = this.image.src;
      this.image.src = URL.createObjectURL(picture);
      if (this.mirror) this.mirror.src = this.image.src;
      await this.image.decode().finally(() => URL.revokeObjectURL(old));
      this.shownAt = performance.now();
    } catch {
      this.shownAt = -Infinity;
    }
    this.isFetching = false;
    this.showPictureOrNotice();
  }
}
