// The desktop's constants, by module and name. `web/picture/constants.py` sends each one that these modules name.

/** @type {Record<string, Record<string, any>>} */
export const shared = {};
