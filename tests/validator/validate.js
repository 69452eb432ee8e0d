// validate.js PROGRAM WORK MODELS exports each shipped scene, and each model below the folder MODELS, into the folder
// WORK. It fails if Khronos's validator finds an error in any. What deforms is exported both posed and unposed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";

const [program, work, models] = process.argv.slice(2);
const gltfPath = join(work, "scene.gltf");

// A copy, since a small Buffer shares its memory with others and the validator reads that from its start.
const bytesOf = (/** @type {string} */ path) => new Uint8Array(readFileSync(path));

/** @param {string} folder @param {RegExp} pattern @returns {string[]} */
function filesBelow(folder, pattern) {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? filesBelow(path, pattern) : pattern.test(path) ? [path] : [];
    });
}

/** @returns {Promise<string[]>} the errors of the export that is now in the work folder */
async function errorsOfExport() {
    const { issues } = await validator.validateBytes(bytesOf(gltfPath), {
        externalResourceFunction: async (/** @type {string} */ uri) => bytesOf(join(work, decodeURIComponent(uri))),
        maxIssues: 0,
    });
    return issues.messages.filter((issue) => issue.severity === 0).map((issue) => `${issue.pointer}: ${issue.message}`);
}

/** @param {string[]} words of the command `export` @returns {Promise<boolean>} whether it is valid */
async function check(words) {
    rmSync(work, { recursive: true, force: true });
    const run = spawnSync(program, ["export", ...words, "--time", "0.4", "-o", work], { encoding: "utf8" });
    const errors = run.status === 0 ? await errorsOfExport() : [run.stderr ?? String(run.error)];
    if (errors.length) console.log([`failed   ${words.join(" ")}: ${errors.length} errors`, ...errors.slice(0, 5)].join("\n  "));
    return errors.length === 0;
}

const inputs = filesBelow("scenes", /^scenes\/[^/]*\.json$/);
if (existsSync(models)) inputs.push(...filesBelow(models, /\.(glb|gltf|fbx|obj|ply|stl)$/i));
else console.log(`skipped: there are no models in ${models}, which MODELS names`);

const results = [];
for (const input of inputs) {
    results.push(await check([input, "--unposed"]));
    if (results.at(-1) && /"(skin|targets)":/.test(readFileSync(gltfPath, "utf8"))) results.push(await check([input]));
}
const failed = results.filter((isValid) => !isValid).length;
console.log(`${results.length - failed} of ${results.length} exports of ${inputs.length} files are valid glTF`);

// A validator that could not see the buffers would pass anything.
if (!failed) {
    const buffer = join(work, "scene.bin");
    writeFileSync(buffer, readFileSync(buffer).fill(255));
    if (!(await errorsOfExport()).length) throw new Error("the validator passes a ruined buffer");
}
process.exitCode = failed ? 1 : 0;
