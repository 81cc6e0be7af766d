// This script copies the version from Cargo.toml to this package and to the lock files.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

const at = (path) => new URL(`../${path}`, import.meta.url);
const [, version] = readFileSync(at("../../Cargo.toml"), "utf8").match(/^version = "(.*)"/m);

execSync(`npm version ${version} --no-git-tag-version --allow-same-version`, { cwd: at("") });
for (const dependent of ["../web/", "../examples/typescript/"]) {
  execSync("npm install --package-lock-only", { cwd: at(dependent) });
}
execSync("cargo update --workspace", { cwd: at("../../") });
