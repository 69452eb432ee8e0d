// What a web engine cannot draw must be skipped by name, since a picture without it would fail for no fault of the engine's.
//
//     node lacks.js PROGRAM ENGINE
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [program, engine] = process.argv.slice(2);
const paint = (keys) => ({ materials: { paint: keys } });

/** By a word that the reason must have. */
const LACKS = {
    cookie: { lights: [{ type: "spot", position: [0, 3, 0], direction: [0, -1, 0], cookie: { pattern: "checker", size: 8 } }] },
    heat: paint({ heat_interval: 2 }),
    lut: { post: { lut: "plain.cube" } },
    hable: { post: { tonemap: "hable" } },
    ...(engine === "three" ? { glass: paint({ transmission: 1 }) } : { transmission: paint({ transmission: 1 }) }),
};

const folder = mkdtempSync(join(tmpdir(), "touchstone-lacks-")), stage = fileURLToPath(new URL("scenes/parts/stage.json", import.meta.url));
writeFileSync(join(folder, "plain.cube"), "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
for (const [word, keys] of Object.entries(LACKS)) writeFileSync(join(folder, `${word}.json`), JSON.stringify({ include: [stage], ...keys }));
const { stdout, stderr } = spawnSync(program, ["test", folder, "--engine", engine, "--timeout", "300"], { encoding: "utf8" });
rmSync(folder, { recursive: true });

const unnamed = Object.keys(LACKS).filter((word) => !new RegExp(`^skipped +${word}: .*${word}`, "m").test(stdout));
console.log(unnamed.length ? `${stdout}${stderr}not skipped by name: ${unnamed.join(", ")}` : `${engine} skips ${Object.keys(LACKS).join(", ")} by name`);
process.exitCode = unnamed.length ? 1 : 0;
