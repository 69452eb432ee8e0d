// The shapes of what the page and the server say to each other. query.h names the files that write them.

/** @import { Place } from "./tree.js" */

/** @typedef {any} Json A value of a scene file. */
/** @typedef {number[]} Vector */

/**
 * @typedef {object} Query
 * @property {string[]} [overrides] each PATH=VALUE
 * @property {string} [version] of the document that they were made for
 * @property {number} [time]
 * @property {string} [pass]
 * @property {string} [panel]
 * @property {string} [control]
 * @property {Json} [map]
 * @property {string} [file]
 * @property {number} [x]
 * @property {number} [y]
 */

/**
 * @typedef {object} Start
 * @property {string[]} overrides of the command line
 * @property {number} time
 * @property {string} folder with which messages name the scene's files
 * @property {string[]} passes
 * @property {string[]} packages
 * @property {string[]} environments
 * @property {string[]} lights
 * @property {string[]} patterns
 * @property {string[]} shapes
 * @property {Record<string, string>} shorthands
 * @property {string[]} sharedKeys those that a material of any type has
 */

/**
 * @typedef {object} SceneFile
 * @property {string} path
 * @property {string} name
 * @property {boolean} isModel
 * @property {boolean} isWritten whether a file holds all of the document
 * @property {string} version
 * @property {[string, string][]} homes the path of each thing that an included file states, and that file
 * @property {string} text the document as JSON, with its includes, and with files named from the scene's folder
 */

/**
 * @typedef {object} Control
 * @property {string} path
 * @property {Place} place which the page adds
 * @property {string} owner the path of what holds its key
 * @property {string} key
 * @property {"number" | "integer" | "color" | "bool" | "switch" | "choice" | "name" | "texture" | "environment" | "file" | "list" | "gradient"} kind
 * @property {number} width how many numbers one value has
 * @property {string} value as JSON
 * @property {?string} fallback as JSON
 * @property {boolean} required
 * @property {boolean} given
 * @property {boolean} featured a package's slider
 * @property {?string} overruledBy the path of a key that takes the place of one that this slider drives
 * @property {boolean} fromModel a map that a model brings
 * @property {boolean} takesKeys
 * @property {boolean} holdsNames its choices are the user's names, and not our words
 * @property {number} capacity of a list
 * @property {?string} group
 * @property {?string} unit
 * @property {?string} help
 * @property {?string} absent what having no value means
 * @property {?number} least
 * @property {?number} most
 * @property {boolean} aboveLeast
 * @property {number[]} [slider] the range worth dragging through
 * @property {Json[]} [choices]
 */

/**
 * @typedef {object} Panel
 * @property {string} path
 * @property {Place} place which the page adds
 * @property {?string} name
 * @property {string} kind
 * @property {?string} detail
 * @property {number} id of a material, or of an object's first copy, as in their passes
 * @property {number[]} [space] its parent's matrix, column by column
 * @property {Control[]} [controls] only of the panel that was asked for
 * @property {Vector[]} [bounds] likewise: the corners of an object's mesh
 */

/**
 * @typedef {object} Description
 * @property {?string} mistakes if there are any, the rest is of the last scene that had none
 * @property {string} warnings
 * @property {number} duration
 * @property {boolean} hasShaders
 * @property {boolean} isPhone
 * @property {number} focus the distance to the centre of an orbit
 * @property {Panel[]} panels
 */

/**
 * @typedef {object} Eye
 * @property {Vector} position
 * @property {Vector} right
 * @property {Vector} up
 * @property {Vector} forward
 * @property {boolean} orthographic
 * @property {number[]} lens the scales and the shifts of scene/eye.h
 * @property {number} near
 * @property {?number} far
 */

/**
 * A thumbnail has only its pixels and sizes.
 * @typedef {object} Picture
 * @property {"quick" | "sharp" | "exact"} quality
 * @property {ImageData} pixels
 * @property {number} fullWidth
 * @property {number} fullHeight
 * @property {number} samples
 * @property {number} time
 * @property {Eye} eye
 */

export {};
