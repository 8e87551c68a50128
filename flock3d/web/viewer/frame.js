// What a simulation and a recording both give, and all that drawing and measuring read.

/**
 * The birds of one species, in id order. A vector is x, y and z for each bird in turn.
 * @typedef {object} Birds
 * @property {string} name
 * @property {Int32Array} ids
 * @property {Float32Array} positions m
 * @property {Float32Array} velocities m/s
 * @property {Float32Array} headings unit
 * @property {Float32Array} ups unit
 * @property {Int32Array} states 0 flying, 1 landing, 2 perched, 3 taking off
 * @property {Float32Array} wingPhases wingbeats so far
 * @property {Float32Array} efforts from 0 to 1
 * @property {Float32Array} settling 0 in flight, and up to 3 on a perch
 * @property {Record<string, Float32Array>} channels the state of users' rules, with one or three numbers for each bird
 */

/**
 * A snapshot, which later steps do not change.
 * @typedef {object} Frame
 * @property {number} time s
 * @property {Birds[]} species in the order of `Scene.all_species`; the first is the flock
 */

/**
 * Why one bird is about to turn, as in `sim/steering_report.py`.
 * @typedef {object} Steering
 * @property {number} id
 * @property {number} budget m/s², infinite for a particle
 * @property {{name: string, color: string, purpose: string, asked: number[], granted: number[]}[]} contributions
 * @property {Record<string, number>} radii m, by search
 * @property {Record<string, number[]>} neighbors ids, by search
 */

export {};
