// The files in the scene's folder, and copying the user's own there.

import { toast } from "./notices.js";
import { askJson } from "./server.js";

/** @typedef {{ name: string, kind: ?string }} Shelved its name counts from the scene's folder */
/** @typedef {Shelved & { file: File }} Brought */

/** @returns {Promise<Shelved[]>} */
export const listShelf = async () => (await askJson("shelf")).files;

/** @type {(file: File, name?: string) => Promise<Brought>} */
export const brought = async (file, name = file.name) => ({ file, name, kind: (await askJson("kind", { file: name })).kind });

/** @type {(entry: any) => Promise<Brought[]>} */
async function broughtIn(entry) {
    if (entry.name.startsWith(".")) return [];
    if (entry.isFile) return [await brought(await new Promise((resolve, reject) => entry.file(resolve, reject)), entry.fullPath.slice(1))];
    const reader = entry.createReader(), found = [];
    for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; )
        for (const inner of batch) found.push(...(await broughtIn(inner)));
    return found;
}

/**
 * With all that is in any folders. It must be called while the drop's event lasts.
 * @param {DataTransfer} dropped
 */
export async function droppedFiles(dropped) {
    const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    return (await Promise.all(items.map(({ entry, file }) => (entry?.isDirectory ? broughtIn(entry) : file ? brought(file) : [])))).flat();
}

/** @type {(name: string) => string} without its folders and its extension */
export const stemOf = (name) => name.replace(/^.*\/|\.[^./]*$/g, "");

/** @type {(name: string, taken: unknown[]) => string} */
export function unusedName(name, taken) {
    let unused = name;
    for (let number = 2; taken.includes(unused); number++) unused = `${name.replace(/-\d+$/, "")}-${number}`;
    return unused;
}

/** @type {(file: File, name: string) => Promise<Shelved>} */
const copy = (file, name) => askJson(`add-file/${name.split("/").map(encodeURIComponent).join("/")}`, file);

/**
 * Copies the first file of this kind beside the scene, where it replaces nothing. A model that comes with other files
 * gets a new folder for them all, since they must keep the names by which it knows them.
 * @param {Brought[]} files
 * @param {string} kind
 * @returns {Promise<string>} its name there
 */
export async function shelve(files, kind) {
    const main = files.find((each) => each.kind === kind);
    if (!main) throw new Error(`${files[0]?.name ?? "That"} is no ${kind === "text" ? "shader or table" : kind} that touchstone reads.`);
    let { name } = main.file;
    if (kind === "model" && files.length > 1) {
        const folder = unusedName(stemOf(name), (await listShelf()).map((each) => each.name.split("/")[0]));
        const top = files.every((each) => each.name.split("/")[0] === main.name.split("/")[0]) ? main.name.indexOf("/") + 1 : 0;
        for (const other of files) if (other !== main) await copy(other.file, `${folder}/${other.name.slice(top)}`).catch(() => {}); // such as a licence
        name = `${folder}/${main.name.slice(top)}`;
    }
    const copied = await copy(main.file, name);
    toast(`${copied.name} is in the scene's folder`);
    return copied.name;
}
