// Builds the npm package in web/dist/package and the site in web/dist/site.
//
// With QUICK=1 the engine is built for experiments: one geometry, incrementally.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const WEB = fileURLToPath(new URL(".", import.meta.url));
const PACKAGE = join(WEB, "dist", "package");

const RUST_FLAGS = [
    "-Ctarget-feature=+simd128",
    // Boards live on the stack, as on the engine's own threads.
    `-Clink-arg=-zstack-size=${8 << 20}`,
    `-Clink-arg=--max-memory=${256 << 20}`,
];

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
    cpSync(join(WEB, "ui", "review.d.ts"), join(PACKAGE, "review.d.ts"));
    cpSync(join(WEB, "..", "LICENSE"), join(PACKAGE, "LICENSE"));
}

buildPackage();
execSync("npm ci --ignore-scripts --no-audit --no-fund --prefer-offline", { cwd: WEB, stdio: ["ignore", "ignore", "inherit"] });
// The bundler can be imported only now that it is installed.
(await import("./bundle.mjs")).bundleSite();
