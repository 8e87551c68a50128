// What is written over the picture: the sides' captions, a badge that says why the flock waits, and messages.

import { byId, create, setText } from "flock3d/interface/dom.js";
import { reworded } from "flock3d/labels.js";

/** @import {Notice, Session} from "flock3d/session.js" */

const NOTICE_MILLISECONDS = 8000; // one with a button stays
const SLOW_PACE = 0.75;
const SIZE = "flock.count";

/** Returns the function that updates them. @param {Session} session */
export function buildOverlays(session) {
  const badge = byId("badge");
  const captions = [0, 1].map((side) => create("span", { className: `side-${side}` }));
  byId("captions").append(...captions);
  const offerSmallerFlock = smallerFlockOffer(session);
  return () => {
    const { player, pace } = session;
    const isSplit = player.frames().length > 1;
    byId("captions").hidden = !isSplit;
    if (isSplit) player.captions().forEach((text, side) => setText(captions[side], text));
    const isSlow = pace.share < SLOW_PACE;
    const slowness = isSlow ? `Slow motion: ${Math.max(Math.round(100 * pace.share), 1)}% of full speed` : "";
    setText(badge, session.paused ? "Paused" : session.isHurrying ? "Skipping ahead…" : slowness);
    badge.hidden = !badge.textContent;
    if (isSlow) offerSmallerFlock();
  };
}

/** @param {Session} session */
export function showNotices(session) {
  const holder = byId("notice");
  let timer = 0;
  session.on("notice", (/** @type {Notice | null} */ notice) => {
    clearTimeout(timer);
    holder.replaceChildren();
    if (!notice) return;
    const buttons = Object.entries(notice.actions ? { ...notice.actions, Close: () => {} } : {}).map(
      ([text, action]) => {
        const button = create("button", { className: text === "Close" ? "" : "primary" }, text);
        button.addEventListener("click", () => {
          holder.replaceChildren();
          action();
        });
        return button;
      },
    );
    holder.append(create("div", {}, create("p", {}, notice.text), ...buttons));
    if (!notice.actions) timer = setTimeout(() => holder.replaceChildren(), NOTICE_MILLISECONDS);
  });
}

/** Made once for each size, and not beside a second flock, since a trial should keep its size. @param {Session} session */
function smallerFlockOffer(session) {
  const offeredAt = new Set();
  return () => {
    const size = session.get(SIZE);
    if (offeredAt.has(size) || session.view["playback.speed"] > 1 || session.view["compare.enabled"]) return;
    offeredAt.add(size);
    const smaller = (session.flight?.sims[0].choices(SIZE) ?? []).filter((each) => each < size).sort((a, b) => b - a);
    const fitting = smaller.find((each) => each <= SLOW_PACE * session.pace.share * size) ?? smaller.at(-1);
    if (!fitting) return;
    const birds = (/** @type {number} */ count) =>
      reworded(`${count.toLocaleString("en")} birds`, session.content.words);
    const actions = { [`Use ${birds(fitting)}`]: () => session.set({ [SIZE]: fitting }) };
    session.emit("notice", { text: `This device cannot keep up with ${birds(size)}.`, actions });
  };
}
