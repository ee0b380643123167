export { LIMITS } from "./limits.ts";
export { LOCAL_CONFIG, type Manifest, type ManifestSet, parseManifests } from "./parse.ts";
export { formatProblem, ManifestError, type ManifestProblem, type Source, YamlError } from "./problem.ts";
export { readManifestStream, readManifests } from "./read.ts";
export { objectProblems } from "./validate.ts";
export { parseYaml, stringifyYaml } from "./yaml.ts";
