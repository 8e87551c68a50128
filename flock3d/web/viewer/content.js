// What `page.py` puts in the payload.

/** @typedef {Record<string, any>} Values by dotted key */

/**
 * @typedef {object} LessonStep
 * @property {string} text
 * @property {string} control a setting's key, or the name of a button
 * @property {boolean} restart
 * @property {string[]} measures
 * @property {[number, number] | null} trial s
 * @property {Values} settings of every key that any step changes
 * @property {boolean} setsPause
 */

/** @typedef {{label: string, help: string, isFraction: boolean, isListed: boolean}} Quantity */
/** @typedef {{label: string, group: string, color: string}} Control */

/**
 * @typedef {object} Content
 * @property {string} description
 * @property {string} summary whether the page is live or a recording, and why
 * @property {Values} view the settings that do not alter the flight, and `compare.enabled`
 * @property {{time: number, set: Values}[]} cues
 * @property {Record<string, Quantity>} quantities
 * @property {Record<string, string>} words replacements for our words about birds
 * @property {Record<string, string>} kinds what one of each species is called
 * @property {string[]} vicsek the species that follow that model
 * @property {{length: string, time: string}} units
 * @property {LessonStep[]} lesson
 * @property {any} picture
 * @property {any} [recording]
 * @property {any} [live] the rest are only in a live page
 * @property {Record<string, Control>} controls
 * @property {string} digest of the scene, which tells one lesson from another
 * @property {Values} compare how the second flock differs
 * @property {number[]} period m, of a wrapped world, or else zeros
 * @property {number} perchCount
 */

export {};
