// The card for the selected bird: why it turns, its strongest pulls, and what users' rules remember for it.

import { select } from "flock3d/interface/commands.js";
import { byId, colored, create, onClick, setText } from "flock3d/interface/dom.js";
import { explain } from "flock3d/interface/explanation.js";
import { reworded, significant } from "flock3d/labels.js";
import { length, vectorAt } from "flock3d/picture/vectors.js";

/** @import {Birds, Steering} from "flock3d/frame.js" */
/** @import {Session} from "flock3d/session.js" */

const SENTENCE_SECONDS = 0.8; // of flight for which a sentence stays, so that it can be read
const STRONGEST = 3;

/** Returns the function that updates it. @param {Session} session */
export function buildCard(session) {
  const { player, content } = session;
  const card = byId("card");
  let sentenceKey = "";
  onClick("card-close", () => select(session, null));

  return () => {
    const id = session.selected;
    const side = id === null ? null : player.sides(id)[0];
    const birds = side?.after.species.find((each) => each.ids.includes(id ?? -1));
    card.hidden = !birds;
    if (id === null || !side || !birds) return;

    const row = birds.ids.indexOf(id);
    const speed = `${significant(length(vectorAt(birds.velocities, row)), 3)} ${content.units.length}/${content.units.time}`;
    setText(byId("card-title"), `${content.kinds[birds.name] ?? birds.name} ${player.nameOf(id)}, at ${speed}`);
    const { steering } = side;
    const key = `${id} ${Math.floor(player.time / SENTENCE_SECONDS)}`;
    if (steering && (key !== sentenceKey || session.paused)) {
      const sentence = explain(
        birds.states[row],
        vectorAt(birds.headings, row),
        steering,
        content.vicsek.includes(birds.name),
      );
      setText(byId("card-sentence"), reworded(sentence, content.words));
      sentenceKey = key;
    }
    byId("card-rows").replaceChildren(...(steering ? bars(steering) : []), ...channelCells(birds, row));
  };
}

/** One for each of the arrows in the picture. Their number is fixed, so that nothing below them moves. @param {Steering} steering */
function bars({ contributions }) {
  const strongest = contributions
    .filter((each) => length(each.granted))
    .sort((a, b) => length(b.granted) - length(a.granted));
  return Array.from({ length: STRONGEST }, (_, index) => {
    const each = strongest[index];
    if (!each) return [create("span", {}, "\u00a0"), create("span")];
    const bar = colored(each.color, "bar");
    bar.style.width = `${(100 * length(each.granted)) / length(strongest[0].granted)}%`;
    return [create("span", {}, each.name), bar];
  }).flat();
}

/** @param {Birds} birds @param {number} row */
function channelCells({ channels, ids }, row) {
  return Object.entries(channels).flatMap(([name, values]) => {
    const width = values.length / ids.length;
    const numbers = Array.from(values.subarray(width * row, width * (row + 1)));
    const texts = numbers.map((value) => (Number.isInteger(value) ? value : significant(value, 3)));
    return [create("span", {}, name.replaceAll("_", " ")), create("span", {}, texts.join(", "))];
  });
}
