// The oldest browsers that work are listed in package.json. This finds what they lack.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
export const { browserslist } = require("./package.json");

const NAMES_AT_MDN = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const oldest = browserslist.map((line) => line.split(" >= ")).map(([name, version]) => [NAMES_AT_MDN[name] ?? name, Number(version)]);

function works({ __compat: { support } }) {
  const since = (entry) => parseFloat(String(entry.version_added).replace("≤", ""));
  const wasBroken = (entry) => entry.partial_implementation && entry.version_removed;
  const isPlain = (entry) => !entry.flags && !entry.prefix && !entry.alternative_name && !wasBroken(entry);
  return oldest.every(([browser, version]) => [support[browser]].flat().some((entry) => isPlain(entry) && since(entry) <= version));
}

const inside = (feature) => Object.entries(feature).filter(([, part]) => part.__compat);
const classes = [...inside(data.api), ...inside(data.javascript.builtins)];
const members = classes.filter(([, type]) => works(type)).flatMap(([, type]) => inside(type));
const namesThatWork = new Set(members.filter(([, member]) => works(member)).map(([name]) => name));

export const missingGlobals = [...classes, ...inside(data.api.Window)].filter(([, feature]) => !works(feature)).map(([name]) => name);

/** A script does not say what type `x` is in `x.name`, so these are names that work on no type. */
export const missingProperties = [...new Set(members.map(([name]) => name))].filter((name) => !namesThatWork.has(name));

/** Such as AbortSignal.timeout, whose last word alone is common enough. */
export const missingStatics = classes.flatMap(([object, type]) =>
  inside(type)
    .filter(([, member]) => !works(member))
    .map(([name]) => ({ object, property: name.replace(/_static$/, "") })),
);
