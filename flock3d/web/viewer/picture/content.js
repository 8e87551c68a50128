// The types of what `web/picture/` sends.

/** @typedef {number[]} Vector x, y and z */
/** @typedef {number[]} Color display RGB or RGBA, from 0 to 1 */
/** @typedef {{width: number, step: number, codes: ArrayLike<number>}} Quantized */
/** @typedef {{attributes: Record<string, Quantized>, faces: Quantized}} Mesh */
/** @typedef {{kind: "image", file: Uint8Array<ArrayBuffer>, wraps: string[], levels: number}} ImageTexture */
/** @typedef {{kind: "table", size: number[], channels: number, values: Uint16Array}} TableTexture */
/** @typedef {{kind: "poses", vertices: number, frames: number, weights: Quantized, shapes: Quantized}} PoseTexture */
/** @typedef {{floats: Float32Array, offsets: Record<string, number>}} Block */
/** @typedef {Record<string, number | number[]>} Uniforms */
/** @typedef {"fine" | "coarse"} Tier */

/**
 * A draw call. Without a mesh it draws quads or points.
 * @typedef {object} Draw
 * @property {string[]} shaders the vertex shader's name, and the fragment shader's
 * @property {string[]} defines
 * @property {number | null} mesh
 * @property {Record<string, number>} textures by sampler
 * @property {Record<string, number[]>} uniforms
 * @property {"none" | "test" | "write"} depth
 * @property {"none" | "over" | "premultiplied" | "multiply"} blend
 * @property {boolean} cull
 * @property {boolean} points
 */

/**
 * @typedef {object} Creature
 * @property {{shaded: Record<Tier, Draw>, shadow: Draw}[][]} levels of detail, finest first, each with its meshes
 * @property {number[]} triangles by level
 * @property {number} longestSide wingspans
 * @property {number[][]} clips
 * @property {Draw} sprites
 * @property {Draw} contactShadows
 */

/**
 * @typedef {object} Species
 * @property {string} name
 * @property {string} kind such as "hawk"
 * @property {number} size m
 * @property {number} displayScale
 * @property {number} variation
 * @property {boolean} isSphere
 * @property {boolean} hunts
 * @property {boolean} hasLeader
 * @property {number[] | null} speeds the least and the greatest, m/s; null for a particle
 * @property {number} blindAngle degrees
 * @property {boolean} aimsAtCentroid whether its cohesion does
 * @property {Creature | null} creature null for letters, and for a species that never has a bird
 */

/**
 * As the scene's `camera` table.
 * @typedef {object} CameraSettings
 * @property {string} mode
 * @property {Vector | null} target
 * @property {number | null} distance
 * @property {number | null} height
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} roll
 * @property {number} field_of_view
 * @property {number} speed
 * @property {number} chase_distance
 * @property {number} chase_yaw
 * @property {number} chase_pitch
 * @property {boolean} scripted
 */

/**
 * Keyframes or a camera file, as samples.
 * @typedef {object} Script
 * @property {number} interval s
 * @property {Float32Array} poses rows of a target, a distance, a yaw, a pitch, a field of view, a roll and a shift
 * @property {boolean} isFile
 * @property {number | null} widthKeptAt the samples' aspect ratio, if it is their horizontal field of view that counts
 */

/**
 * As the scene's `look` table.
 * @typedef {object} Look
 * @property {number[] | null} hidden ids
 * @property {string} color_by
 * @property {number} trails
 * @property {boolean | null} guides
 * @property {boolean} scale_bar
 * @property {string} quality
 * @property {number | null} selected
 * @property {boolean} all_arrows
 * @property {boolean} mark_predators
 */

/**
 * As in `graphics/quality.py`.
 * @typedef {object} Quality
 * @property {number} samples
 * @property {string} bird_shadows
 * @property {number} lod_bias
 * @property {number} triangle_budget
 * @property {number} resolution
 * @property {boolean} high_effects
 */

/**
 * @typedef {object} World
 * @property {Vector} size m
 * @property {string} boundary
 * @property {boolean} flat
 * @property {Record<"whole" | "inner" | "base", Float32Array> | null} perches the points by which they are framed
 * @property {number} linkingDistance m
 * @property {boolean} landing
 */

/**
 * A piece of an animated mesh.
 * @typedef {object} MovingPart
 * @property {number} start s, of its first sample
 * @property {number} rate samples a second
 * @property {number[]} meshes one for each sample if it deforms, or else one for all
 * @property {number[]} cuts the samples from which it jumps to the next
 * @property {MovingDraw} shaded
 * @property {MovingDraw} casters
 */

/** @typedef {{draw: Draw, uniform: string, matrices: Float32Array}} MovingDraw that uniform takes the matrices */

/**
 * @typedef {object} Scenery
 * @property {number} time s, from which it stands
 * @property {Record<Tier, Record<"shaded" | "casters" | "groundShadows", Draw[]> & {moving: MovingPart[]}>} tiers
 * @property {Uniforms} shadowUniforms
 * @property {number} contactShade a texture
 */

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {number} minScale of the hill
 * @property {number} scalePerMetre that the camera's target is from the hill's top
 * @property {number} hazeDensity per m, at a scale of 1
 * @property {number} shoreDistance m
 * @property {Float32Array} [bushes] rows of a root, a height, a turn and the ground's slope
 * @property {Quantized} [heights] of the hill, m
 * @property {Quantized} [reedBeds] 1 for each cell of the ground's tile that has reeds
 */

/**
 * @typedef {object} Overlays
 * @property {Draw} lines
 * @property {Draw} text
 * @property {Float32Array} floor segments
 * @property {Float32Array} guides segments
 * @property {Vector[]} goals
 * @property {Record<string, Color>} guideColors
 * @property {Color} contrastColor
 * @property {Color} leaderColor
 * @property {Record<string, Color[]>} palette
 * @property {Record<string, Color>} behaviorColors
 */

/**
 * @typedef {object} Content
 * @property {Record<string, Record<string, any>>} constants
 * @property {Record<string, Quality>} qualities
 * @property {{settings: CameraSettings, defaults: {pitch: number}, script: Script | null}} camera
 * @property {Look} look
 * @property {{length: string, speed: string}} units
 * @property {World} world
 * @property {Stage} stage
 * @property {Overlays} overlays
 * @property {Species[]} species
 * @property {{draw: Draw, cells: Uint32Array, size: number} | null} letters
 * @property {Record<Tier, Record<"ground" | "shrubs" | "plants", Draw[]>>} tiers
 * @property {Scenery[][]} sceneries in order of time: the first side's, and the second's if they are not the same
 * @property {number} animationOffset s, from a frame's time to that of the meshes
 * @property {Draw[]} panorama
 * @property {Draw | null} particles
 * @property {Draw} blit
 * @property {Record<string, Block>} blocks
 * @property {Record<string, number>} sharedTextures by sampler
 * @property {Record<string, string>} shaders
 * @property {Mesh[]} meshes
 * @property {(ImageTexture | TableTexture | PoseTexture)[]} textures
 */

export {};
