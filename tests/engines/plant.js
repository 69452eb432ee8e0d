// Plants one-line bugs in a web engine's own shaders, and checks that the report finds each in the right pass.
//
//     node plant.js PROGRAM ENGINE [BUG...]
//
// ENGINE/bugs.js lists them as [name, scene, the pass that it spoils first, the shader's text, what replaces it].
// Each bug gets a copy of its scene, which the page knows by a material of the bug's name, so one browser draws all.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [program, engine, ...wanted] = process.argv.slice(2);
const { default: listed } = await import(`./${engine}/bugs.js`);
const bugs = listed.filter(([name]) => !wanted.length || wanted.includes(name));
if (bugs.length < Math.max(wanted.length, 1)) throw new Error(`not all of ${wanted} are in ${engine}/bugs.js`);

const pageScript = `
    const bugs = ${JSON.stringify(bugs)}, plainFetch = fetch;
    let bug;
    globalThis.fetch = async (url, options) => {
        const response = await plainFetch(url, options);
        if (!String(url).endsWith("frame.json")) return response;
        const { materials } = await response.clone().json();
        bug = bugs.find(([name]) => materials.some((material) => material.name === name));
        return response;
    };
    export const editShader = (text) => (bug ? text.replaceAll(bug[3], bug[4]) : text);`;

function judge(folder) {
    const scenes = join(folder, "scenes"), script = join(folder, "bugs.js");
    const write = (name, scene, more) => writeFileSync(join(scenes, `${name}.json`),
        JSON.stringify({ include: [fileURLToPath(new URL(`${engine}/scenes/${scene}.json`, import.meta.url))], ...more }));
    mkdirSync(scenes);
    writeFileSync(script, pageScript);
    for (const [name, scene] of bugs) {
        write(scene, scene, {});
        write(name, scene, { materials: { [name]: {} } });
    }
    const run = spawnSync(program, ["test", scenes, "--engine", engine, "--timeout", "300"],
        { encoding: "utf8", env: { ...process.env, TOUCHSTONE_PAGE_SCRIPT: script } });
    if (run.status > 1 || run.error) throw run.error ?? new Error(run.stderr);
    return run.stdout.split(/\n(?=\S)/);
}

const folder = mkdtempSync(join(tmpdir(), "touchstone-bugs-"));
let verdicts;
try {
    verdicts = judge(folder);
} finally {
    rmSync(folder, { recursive: true });
}
const troubleOf = (name) => verdicts.filter((text) => new RegExp(`^(failed|skipped) +${name}[.@:]`).test(text));

const falseAlarms = [...new Set(bugs.map(([, scene]) => scene))].flatMap(troubleOf);
let found = 0;
for (const [name, , pass] of bugs) {
    const failures = troubleOf(name).filter((text) => text.includes("outside tolerance"));
    const named = failures.length && (failures.join("\n").match(/first wrong pass: (\w+)/)?.[1] ?? failures[0].match(/^failed +[^:]*\.([a-z]\w*):/)?.[1] ?? "color");
    const cause = failures.join("\n").match(/cause: (.*)/)?.[1] ?? "";
    found += named === pass;
    console.log(`${!named ? "missed   " : named === pass ? "found    " : "misplaced"} ${name.padEnd(28)} ${(named || "").padEnd(9)} ${cause}`.trimEnd());
}
console.log([...falseAlarms, `${found} of ${bugs.length} bugs fail in the right pass, and ${falseAlarms.length} sound pictures do not pass`].join("\n"));
process.exitCode = falseAlarms.length || found < 0.9 * bugs.length ? 1 : 0;
