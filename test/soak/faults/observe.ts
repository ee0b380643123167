import { X509Certificate } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { comparable, resources } from "../../aws/snapshot.ts";
import { textsOf } from "../../aws/xml.ts";
import { filesIn } from "../../full-stack/support.ts";

const KINDS = [
  ["v1", "ConfigMap"],
  ["v1", "Secret"],
  ["apps/v1", "Deployment"],
  ["rbac.authorization.k8s.io/v1", "ClusterRole"],
  ["apiextensions.k8s.io/v1", "CustomResourceDefinition"],
];

export const tagOf = (resource, key) => resource.Tags?.find(({ Key }) => Key === `taskwright:${key}`)?.Value;

/** All that is at a site, read around the gate. */
export async function observe(site) {
  // Both views of EC2 come from one set of calls.
  const replies = {};
  const ec2 = new Proxy({}, { get: (_, action) => (request) => (replies[action] ??= site.ec2[action](request)) });
  const [cloud, objects, stored] = await Promise.all([resources(ec2), objectsAt(site), storedAt(site)]);
  return { cloud, ours: await comparable(ec2), objects, stored, paths: pathsIn(site.place.root) };
}

async function objectsAt({ world: { client }, place: { namespace } }) {
  const list = async (resource) => {
    const { items } = await client.list(
      resource,
      resource.namespaced ? { namespace } : { labelSelector: NOT_BUILT_IN },
    );
    const here = items.filter(({ metadata }) => resource.namespaced || metadata.name.includes(namespace));
    return here.map((object) => ({ ...object, kind: resource.kind }));
  };
  const known = KINDS.map(async ([apiVersion, kind]) => list(await client.discovery.resolve({ apiVersion, kind })));
  const objects = (await Promise.all(known)).flat();
  for (const { spec } of objects.filter(({ kind }) => kind === "CustomResourceDefinition")) {
    const { group, names } = spec;
    objects.push(...(await list({ ...names, group, version: "v1", apiVersion: `${group}/v1`, namespaced: true })));
  }
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}

const NOT_BUILT_IN = "!kubernetes.io/bootstrapping";

/** The files of the config base, but for its locks. One that is not whole JSON throws. */
export async function storedAt({ onS3, s3, place: { configBase } }) {
  const isKept = (name) => !/^(locks|\.staging)\//.test(name);
  let files = existsSync(configBase) ? Object.entries(filesIn(configBase)).filter(([name]) => isKept(name)) : [];
  if (onS3) {
    const names = textsOf(await s3("?list-type=2"), "Key").map((key) => key.slice("base/".length));
    files = await Promise.all(names.filter(isKept).map(async (name) => [name, await s3(`/base/${name}`)]));
  }
  return Object.fromEntries(files.map(([name, text]) => [name, JSON.parse(text)]));
}

export function pathsIn(root) {
  const describe = (path) => {
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) return { target: readlinkSync(path) };
    return stats.isFile() ? { mode, text: readFileSync(path, "utf8") } : { mode };
  };
  const names = readdirSync(root, { recursive: true }).sort();
  return Object.fromEntries(names.map((name) => [`/${name}`, describe(join(root, name))]));
}

/**
 * What two sites with one config have in common, by system. An id becomes its task's key and the password becomes its
 * name, so a stale one of either still differs. The stores are never pruned, so only what `shape` declares counts.
 */
export function essence(site, { cloud, ours, objects, stored, paths }, shape) {
  const { namespace, region } = site.place;
  const password = stored["secrets/password.json"]?.value ?? "no password";
  const isDeclared = (name) => shape && ["ca", "password", ...Object.keys(shape.stored)].includes(name);
  const ca = stored["pki/issued/ca.json"]?.certificate;
  const signed = (pem) => {
    const certificate = new X509Certificate(pem);
    return [certificate.subject, certificate.verify(new X509Certificate(ca).publicKey)];
  };

  const state = {
    ec2: {
      ...Object.fromEntries(ours.map((each, index) => [`${tagOf(each, "task")} ${count(ours, each, index)}`, each])),
      kinds: Object.keys(cloud)
        .flatMap((id) => (tagOf(cloud[id], "task") || cloud[id].DefaultForAz ? [] : id.replace(/-\w+$/, "")))
        .sort(),
      claims: Object.values(cloud)
        .flatMap(({ Tags = [] }) => Tags.filter(({ Key }) => Key.startsWith("taskwright:v1:")))
        .map(({ Value }) => Value)
        .sort(),
    },
    kubernetes: mapValues(objects, ({ metadata, spec, data, rules }) => {
      return { spec, data, rules, annotations: metadata.annotations, isDying: metadata.deletionTimestamp };
    }),
    stores: mapValues(stored, (file, name) => {
      if (name.startsWith("published/")) return file;
      if (!isDeclared(/([^/]+)\.json$/.exec(name)[1])) return undefined;
      return file.certificate ? signed(file.certificate) : file.format;
    }),
    root: mapValues(paths, (entry, path) => {
      if (path.endsWith(".crt")) return { ...entry, text: signed(entry.text) };
      if (path.endsWith(".key")) return { ...entry, text: undefined };
      if (path.endsWith(".jsonl")) return { ...entry, text: recordOf(entry.text) };
      return path === "/etc/hosts" ? { ...entry, text: entry.text.split("\n").sort() } : entry;
    }),
    units: readdirSync(site.systemd).filter((name) => /\.(active|enabled)$/.test(name)),
  };
  const text = JSON.stringify(state, (key, value) => (key === "publicIp" ? undefined : value))
    .replace(/\b[a-z]+(-[a-z]+)?-[0-9a-f]{8,17}\b/g, (id) => tagOf(cloud[id] ?? {}, "task") ?? id)
    .replaceAll(password, "PASSWORD")
    .replaceAll(btoa(password), "PASSWORD")
    .replaceAll(namespace, "SITE")
    .replaceAll(region, "REGION")
    .replace(/"AvailabilityZoneId":"[^"]*"/g, '"AvailabilityZoneId":""');
  return JSON.parse(text);
}

/** How many earlier resources have the same task, as a group's rules do, and as a duplicate would. */
const count = (all, one, index) =>
  all.slice(0, index).filter((each) => tagOf(each, "task") === tagOf(one, "task")).length;

/** An undeclared parent goes in the record of whichever context came first, so it is left out. */
function recordOf(text) {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ add }) => !add?.implied);
  return Object.fromEntries(
    lines.map((line) => [line.add ? `${line.add.type}/${line.add.name}` : Object.keys(line), line]),
  );
}

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** The services and `onChange` commands that have not seen their file as it is now. */
export function missedRestarts({ systemd, place: { root } }, shape) {
  const watched = [
    ["taskwright-shop-nodeup", "etc/taskwright-shop-nodeup.env"],
    ...Object.keys(shape.files).map((name) => [`shop-${name}-conf`, `etc/shop/${name}/conf`]),
    ...Object.keys(shape.services).map((name) => [`shop-${name}`, `etc/default/shop-${name}`]),
  ];
  const read = (path) => existsSync(path) && readFileSync(path, "utf8");
  return watched.filter(([name, file]) => read(join(systemd, `${name}.seen`)) !== read(join(root, file)));
}
