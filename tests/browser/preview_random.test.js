// Random edits, undos and saves on the page, among random edits of the files. SEEDS=N plays more games.
//
// The model that it is held against knows each thing by a number that the page never sees as an identity, so it cannot
// share a mistake in telling things apart, in counting entries, or in finding their file.

import assert from "node:assert/strict";
import { join } from "node:path";
import { isDeepStrictEqual as same } from "node:util";
import { eventually, inStudio, parse, write } from "./fixture.js";

const STEPS = 40, PART = "parts/rig.json";
const RETRIED = { timeout: 5000 }; // a click may land on a list that is about to change, and is then made again

const lightOf = (number, isNamed) => ({ ...(isNamed && { name: `lamp ${number}` }), type: "point", range: 100 + number, intensity: 1 + number / 100, position: [number / 50, 2, 2 + number / 50] });
const inText = (doc) => `// Mine.\n${JSON.stringify(doc, null, 1).replace(/\n {3,}/g, " ")}`;

const OWN = { include: PART, image: { width: 48, height: 32 }, meshes: { ball: { shape: "sphere" } }, objects: [{ mesh: "ball" }], lights: [lightOf(3, true), lightOf(4, false)] };
const INCLUDED = { camera: { position: [0, 0, 4], fov: 30 }, lights: [lightOf(1, false), lightOf(2, true)] };

/** Of documents, each lying over the last: the values of each thing. */
function thingsOf(...docs) {
    const camera = Object.assign({}, ...docs.map((doc) => doc.camera)), lights = docs.flatMap((doc) => doc.lights ?? []);
    const valuesOf = ({ position, intensity, fov }) => ({ x: position[0], z: position[2], level: intensity ?? fov });
    assert.equal(new Set(lights.map((light) => light.range)).size, lights.length);
    return Object.fromEntries([["camera", valuesOf(camera)], ...lights.map((light) => [light.range, valuesOf(light)])]);
}

function merge(base, mine, theirs, questions, path) {
    if (same(mine, base) || same(mine, theirs)) return theirs;
    if (same(theirs, base)) return mine;
    if (![base, mine, theirs].every((each) => typeof each === "object")) return questions.push(path), mine;
    const members = Object.keys({ ...mine, ...theirs }).map((key) => [key, merge(base[key], mine[key], theirs[key], questions, [...path, key])]);
    return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

const at = (things, path) => path.reduce((value, key) => value?.[key], things);

class Model {
    constructor(file) {
        Object.assign(this, { file, steps: [{ things: file, questions: [] }], now: 0 });
    }

    get things() {
        return this.steps[this.now].things;
    }

    open({ things, questions } = this.steps[this.now]) {
        return questions.filter((path) => !same(at(things, path), at(this.file, path)));
    }

    edit(change) {
        const things = structuredClone(this.things);
        change(things);
        this.steps.splice(++this.now, Infinity, { things, questions: [] });
    }

    follow(file) {
        this.steps = this.steps.map((step) => {
            const questions = this.open(step);
            return { things: merge(this.file, step.things, file, questions, []), questions };
        });
        this.file = file;
    }

    takeTheirs(things) {
        for (const path of this.open().sort((a, b) => b.length - a.length)) {
            const holder = at(things, path.slice(0, -1)) ?? {}, value = structuredClone(at(this.file, path));
            if (value === undefined) delete holder[path.at(-1)];
            else holder[path.at(-1)] = value;
        }
    }
}

async function play(seed, { page, file, folder, read, type, field, save, shows }) {
    let state = seed * 2654435761, serial = 4;
    const random = (count) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
    const any = (list) => list[random(list.length)];
    const fresh = () => 3 + ++serial / 100; // no value comes twice
    const paths = [join(folder, PART), file], onDisk = () => thingsOf(...paths.map((path) => parse(read(path))));
    const onPage = (which) => page.evaluate(async (key) => JSON.parse(JSON.stringify((await import("./state.js")).draft[key])), which);
    const model = new Model(onDisk());

    /** Returns the thing's path. */
    const choose = async (thing) => {
        const index = (await onPage("doc")).lights?.findIndex((light) => `${light.range}` === thing), path = thing === "camera" ? thing : `lights.${index}`;
        const button = page.locator(thing === "camera" ? `#outliner [value='["camera"]']` : `#outliner [value^='["lights"']`).nth(thing === "camera" ? 0 : index);
        await eventually(async () => {
            await button.click(RETRIED);
            await field(`${path}.position`).waitFor(RETRIED);
            if (thing !== "camera") assert.equal(await field(`${path}.range`).inputValue(RETRIED), thing);
        });
        return path;
    };
    const typeValue = async () => {
        const thing = any(Object.keys(model.things)), path = await choose(thing), key = any(["x", "z", "level"]), value = fresh();
        await (key === "level" ? type(`${path}.${thing === "camera" ? "fov" : "intensity"}`, `${value}`) : type(`${path}.position`, `${value}`, key === "x" ? 0 : 2));
        model.edit((things) => (things[thing][key] = value));
    };
    const add = async () => {
        const light = lightOf(++serial, random(2));
        await page.evaluate(async (entry) => {
            const { draft } = await import("./state.js");
            draft.set(["lights"], [...draft.doc.lights, entry]);
        }, light);
        model.edit((things) => Object.assign(things, { [light.range]: thingsOf(INCLUDED, { lights: [light] })[light.range] }));
    };
    const remove = async () => {
        const thing = any(Object.keys(model.things));
        if (thing === "camera") return;
        await choose(thing);
        await page.click("#title .remove");
        model.edit((things) => delete things[thing]);
    };
    const travel = (button, by) => async () => {
        for (let count = 1 + random(4); count-- && model.steps[model.now + by]; model.now += by) await page.click(button);
    };
    const saveAndRender = async () => {
        if (await page.isEnabled("#save")) await save();
        assert.deepEqual(onDisk(), (model.file = model.things));
        assert.ok(paths.every((path) => read(path).startsWith("// Mine.")));
    };
    const editOutside = async () => {
        const path = any(paths), doc = parse(read(path)), { lights } = doc;
        for (let count = 1 + random(3); count--; ) {
            const thing = any([...lights, ...(doc.camera?.position ? [doc.camera] : [])]) ?? { position: [] };
            any([
                () => lights.splice(random(lights.length + 1), 0, lightOf(++serial, random(2))),
                () => lights.splice(random(lights.length), 1),
                () => lights.reverse(),
                () => (thing.position[any([0, 2])] = fresh()),
                () => (thing[thing === doc.camera ? "fov" : "intensity"] = fresh()),
                () => (thing[thing === doc.camera ? "fov" : "intensity"] = fresh()),
            ])();
        }
        write(path, inText(doc));
        model.follow(onDisk());
        const order = paths.flatMap((each) => parse(read(each)).lights);
        await eventually(async () => assert.deepEqual([(await onPage("base")).lights, thingsOf(await onPage("base"))], [order, model.file]));
    };
    const saveWhatIsShown = async () => {
        await page.waitForSelector("#quality[data-state=exact]");
        const pixels = () => page.locator("#picture").evaluate((canvas) => canvas.toDataURL()), before = await pixels();
        await saveAndRender();
        await shows(file);
        assert.equal(await pixels(), before);
    };

    const moves = [typeValue, typeValue, typeValue, add, remove, travel("#undo", -1), travel("#redo", 1), saveWhatIsShown, editOutside, editOutside, editOutside];
    for (let step = 0; step <= STEPS; step++) {
        const move = step < STEPS ? any(moves) : saveWhatIsShown, about = `step ${step}, ${move.name}`;
        await move();
        await eventually(async () => assert.deepEqual(thingsOf(await onPage("doc")), model.things, about));
        assert.equal(await page.isVisible("#conflict"), model.open().length > 0, about);
        if (!model.open().length) continue;
        const keepsMine = random(2);
        await page.locator(keepsMine ? "#keep-mine" : "#take-theirs").dispatchEvent("click");
        model.edit((things) => keepsMine || model.takeTheirs(things));
        assert.deepEqual(thingsOf(await onPage("doc")), model.things, about);
    }
}

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 1); seed++)
    inStudio(`no value is lost or moved without a question, in game ${seed}`, (studio) => play(seed, studio), { text: inText(OWN), files: { [PART]: inText(INCLUDED) } });
