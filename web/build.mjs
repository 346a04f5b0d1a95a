// Builds the npm package in web/dist/package and the site in web/dist/site.
//
// With QUICK=1 the engine is built for experiments: one geometry, incrementally.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const WEB = fileURLToPath(new URL(".", import.meta.url));
const REVIEW_PAGE = "web/ui";
const PACKAGE = join(WEB, "dist", "package");
const SITE = join(WEB, "dist", "site");
/** The files of the site whose address must stay the same from one release to the next. */
const ENTRIES = ["index.html", "service-worker.js", "manifest.json", "icon.svg"];

const RUST_FLAGS = [
    "-Ctarget-feature=+simd128",
    // Boards live on the stack, as on the engine's own threads.
    `-Clink-arg=-zstack-size=${8 << 20}`,
    `-Clink-arg=--max-memory=${256 << 20}`,
];

/** @type {(folder: string) => string[]} */
const filesIn = (folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
        .sort();

function buildPackage() {
    const profile = process.env.QUICK ? "quick" : "release";
    const flags = [...RUST_FLAGS, ...(process.env.QUICK ? ["--cfg=one_geometry", '--cfg=max_side="25"'] : [])];
    const target = resolve(process.env.CARGO_TARGET_DIR ?? join(WEB, "engine", "target"));
    /** @type {(...args: string[]) => unknown} */
    const cargo = (...args) =>
        execFileSync("cargo", args, {
            cwd: join(WEB, "engine"),
            stdio: "inherit",
            env: { ...process.env, RUSTFLAGS: undefined, CARGO_TARGET_DIR: target, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: flags.join(" ") },
        });
    cargo("build", "--locked", "--lib", "--target", "wasm32-unknown-unknown", "--profile", profile);
    rmSync(PACKAGE, { recursive: true, force: true });
    cargo("run", "--locked", "--example", "bindgen", "--", join(target, "wasm32-unknown-unknown", profile, "mokumado_wasm.wasm"), PACKAGE);
    cpSync(join(WEB, "package"), PACKAGE, { recursive: true });
    cpSync(join(WEB, "..", REVIEW_PAGE, "review.d.ts"), join(PACKAGE, "review.d.ts"));
    cpSync(join(WEB, "..", "LICENSE"), join(PACKAGE, "LICENSE"));
}

/**
 * The modules keep the places that they have in the repository, so their imports need no bundler.
 * They lie in a folder named after their hash, so no cache can mix two releases.
 */
function buildSite() {
    /** @type {[from: string, to: string][]} */
    const sources = [[join(WEB, "site"), "web/site"], [PACKAGE, "web/dist/package"], [join(WEB, "..", REVIEW_PAGE), REVIEW_PAGE]];
    const isNeeded = (/** @type {string} */ name) => /\.(js|css|wasm)$/.test(name) && !/^(node|main\.js)/.test(name) && !ENTRIES.includes(name);
    const assets = sources.flatMap(([from, to]) => filesIn(from).filter(isNeeded).map((name) => [join(from, name), `${to}/${name}`]));
    const entries = ENTRIES.map((name) => join(WEB, "site", name));
    const hash = createHash("sha256");
    for (const file of [...entries, ...assets.map(([from]) => from)]) hash.update(readFileSync(file));
    const release = hash.digest("hex").slice(0, 12);

    rmSync(SITE, { recursive: true, force: true });
    for (const [from, to] of assets) cpSync(from, join(SITE, release, to));
    const files = JSON.stringify(["./", "manifest.json", "icon.svg", ...assets.map(([, to]) => `${release}/${to}`)]);
    for (const file of entries) {
        writeFileSync(join(SITE, basename(file)), readFileSync(file, "utf8").replaceAll("{release}", release).replace('["{files}"]', files));
    }
}

buildPackage();
buildSite();
