// Bundles the site, with the package that has been built.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const WEB = fileURLToPath(new URL(".", import.meta.url));
const SITE = join(WEB, "dist", "site");
/** The files of the site whose address must stay the same from one release to the next. */
const ENTRIES = ["index.html", "service-worker.js", "manifest.json", "icon.svg"];

/** The licences of this project and of the libraries that are bundled, which ask to go with every copy. */
function licenses() {
    const libraries = Object.keys(JSON.parse(readFileSync(join(WEB, "package.json"), "utf8")).dependencies);
    /** @type {(name: string, folder: string) => string[]} */
    const textOf = (name, folder) => readdirSync(folder).filter((file) => file.startsWith("LICENSE")).map((file) => `${name}\n\n${readFileSync(join(folder, file), "utf8")}`);
    return [...textOf("mokumado", join(WEB, "..")), ...libraries.flatMap((name) => textOf(name, join(WEB, "node_modules", name)))].join("\n\n");
}

/** The other files lie in a folder named after their hash, so that no cache can mix two releases. */
export function bundleSite() {
    const { outputFiles } = buildSync({
        absWorkingDir: WEB,
        entryPoints: ["site/app.js", "site/site.css", "dist/package/browser-worker.js", "dist/package/engine_bg.wasm"],
        loader: { ".wasm": "copy", ".sgf": "text" },
        entryNames: "[name]",
        outdir: SITE,
        bundle: true,
        format: "esm",
        charset: "utf8",
        write: false,
    });
    const entries = ENTRIES.map((name) => ({ name, text: readFileSync(join(WEB, "site", name), "utf8") }));
    const hash = createHash("sha256").update(JSON.stringify(entries));
    for (const { contents } of outputFiles) hash.update(contents);
    const release = hash.digest("hex").slice(0, 12);

    rmSync(SITE, { recursive: true, force: true });
    mkdirSync(join(SITE, release), { recursive: true });
    for (const { path, contents } of outputFiles) writeFileSync(join(SITE, release, basename(path)), contents);
    writeFileSync(join(SITE, "licenses.txt"), licenses());
    const files = JSON.stringify(["./", "manifest.json", "icon.svg", ...outputFiles.map(({ path }) => `${release}/${basename(path)}`)]);
    for (const { name, text } of entries) writeFileSync(join(SITE, name), text.replaceAll("{release}", release).replace('["{files}"]', files));
}
