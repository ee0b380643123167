import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { succeeded } from "../../aws/account.ts";
import { tagOf } from "./observe.ts";

const THEIRS = "theirs";

/**
 * Gives a site a neighbour: a config with a near name and the same task keys, in the same region, namespace, root and
 * config base. It also makes a VPC that looks like ours, which our configs then share.
 */
export async function moveIn(site, shape) {
  const { ec2, place } = site;
  succeeded(await site.run("apply", shape, {}, { name: "shop2" }));
  const Tags = Object.entries({ Name: "shop-main", "taskwright:task": "Vpc/main" }).map(([Key, Value]) => ({
    Key,
    Value,
  }));
  const { Vpc } = await ec2.createVpc({ CidrBlock: "10.0.0.0/16", TagSpecifications: [{ ResourceType: "vpc", Tags }] });
  await ec2.createRouteTable({ VpcId: Vpc.VpcId });
  await ec2.allocateAddress({});
  place.sharedVpc = Vpc.VpcId;
}

/** Puts things of others beside, inside and on whatever of ours is there now. */
export async function intrude(site, { cloud, objects }, { chance }, step) {
  const { ec2, place, world } = site;
  const name = `${THEIRS}-${step}`;
  const create = async (object) => world.client.create(await world.client.discovery.resolve(object), object);
  const metadata = { name, namespace: place.namespace };

  for (const [id, resource] of Object.entries(cloud)) {
    if (tagOf(resource, "owner") !== "shop/cloudup" || !chance(40)) continue;
    if (/^(vpc|subnet|rtb|sg|vol)-/.test(id))
      await ec2.createTags({ Resources: [id], Tags: [{ Key: name, Value: "1" }] });
    const rule = { IpProtocol: "udp", FromPort: step, ToPort: step, IpRanges: [{ CidrIp: "192.0.2.0/24" }] };
    if (id.startsWith("sg-")) await ec2.authorizeSecurityGroupIngress({ GroupId: id, IpPermissions: [rule] });
  }
  // A copy of one of ours has our annotation, and is in no inventory.
  const annotations = chance(50) ? objects["Secret/shop"]?.metadata.annotations : {};
  await create({ apiVersion: "v1", kind: "ConfigMap", metadata: { ...metadata, annotations } });
  const group = `shop.${place.namespace}.example.com`;
  if (objects[`CustomResourceDefinition/widgets.${group}`] && chance(50)) {
    await world.plane.kubectl(["create", "-f", "-"], {
      input: JSON.stringify({ apiVersion: `${group}/v1`, kind: "Widget", metadata }),
    });
  }
  for (const directory of ["etc/shop", "etc/shop/a", "etc/shop/pki", "opt/shop", "etc/systemd/system"]) {
    if (existsSync(join(place.root, directory)) && chance(20)) writeFileSync(join(place.root, directory, name), name);
  }
  appendFileSync(join(place.root, "etc/hosts"), `192.0.2.${step} ${name}\n`);
}

/** All that is not ours, flat. A tag or rule on a resource of ours names it as `on`, since it goes when that does. */
export function foreign({ cloud, objects, paths, stored }) {
  const isOurs = (id) => tagOf(cloud[id] ?? {}, "owner") === "shop/cloudup";
  const things = {};
  for (const [id, resource] of Object.entries(cloud)) {
    if (isOurs(id)) {
      for (const { Key } of resource.Tags) if (Key.startsWith(THEIRS)) things[`${id} ${Key}`] = { on: id };
      continue;
    }
    // A VPC's main table and default group are a part of it.
    const parent = cloud[resource.GroupId]?.GroupName === "default" ? cloud[resource.GroupId].VpcId : resource.GroupId;
    const on = [parent, resource.VpcId].find(isOurs);
    things[id] = on ? { on } : resource;
  }
  for (const [key, object] of Object.entries(objects)) {
    const owner = object.metadata.annotations?.["config.k8s.io/owning-inventory"] ?? "";
    if (/theirs|shop2/.test(key + owner)) things[key] = [object.metadata.uid, object.metadata.generation, object.data];
  }
  for (const [path, entry] of Object.entries(paths)) if (/theirs|shop2/.test(path)) things[path] = entry;
  for (const line of paths["/etc/hosts"].text.split("\n")) if (!line.includes("shop@")) things[`hosts: ${line}`] = true;
  for (const [name, file] of Object.entries(stored)) if (/shop2|^secrets|^pki\/private/.test(name)) things[name] = file;
  return things;
}
