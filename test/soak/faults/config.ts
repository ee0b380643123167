// Copied beside each site's config file, so it imports nothing but the built-in packages.
import * as aws from "@taskwright/aws";
import { defineConfig, text } from "@taskwright/core";
import * as host from "@taskwright/host";
import { KubeObject, kubernetes } from "@taskwright/kubernetes";
import { Keypair, Secret } from "@taskwright/stores";

/** The config of a shape at a place. Every context refers to the cloud, or to its stores. */
export function configOf(shape, place) {
  const { name, dir, region, configBase, kubeconfig, namespace, root, doubles } = place;
  const vpc = aws.Vpc("main", { cidr: "10.0.0.0/16", tags: shape.tags });
  const ca = Keypair("ca", { usage: "ca" });
  const password = Secret("password");
  const shared = { vpcId: vpc.out.id, ca, password };
  const running = () => ({ root, services: { root: new host.Root(root, { doubles }) } });
  const boot = { config: `${dir}/config.ts`, command: ["/usr/bin/tasks"], environment: shape.environment };
  const contexts = [
    aws.cloudup({ region, configBase }, [vpc, ca, password, ...cloud(shape, place, shared)]),
    kubernetes({ kubeconfig, namespace }, cluster(shape, place, shared)),
    host.install({ ...running(), ...boot }, []),
    host.nodeup({ ...running(), region, configBase }, node(shape, place, shared)),
  ];
  return { ...defineConfig({ name, contexts }), dir };
}

const each = (revisions, declare) => Object.entries(revisions).flatMap(([name, revision]) => declare(name, revision));
const when = (isWanted, declare) => (isWanted ? declare() : []);
const numberOf = (letter) => letter.charCodeAt(0) - 96;

function cloud(shape, { region, publicKey, sharedVpc }, { vpcId, ca }) {
  const zone = `${region}a`;
  const gateway = aws.InternetGateway("main", { vpcId });
  const table = aws.RouteTable("main", { vpcId });
  const routeTableId = table.out.id;
  const ingress = each(shape.ports, (name, n) => ({ protocol: "tcp", port: numberOf(name), cidr: `10.${n}.0.0/16` }));
  return [
    gateway,
    table,
    each(shape.subnets, (name, n) => {
      const subnet = aws.Subnet(name, { vpcId, zone, cidr: `10.0.${numberOf(name)}.0/24`, mapPublicIp: n === 1 });
      return [subnet, aws.RouteTableAssociation(name, { subnetId: subnet.out.id, routeTableId })];
    }),
    each(shape.routes, (name) =>
      aws.Route(name, { routeTableId, destination: `172.16.${numberOf(name)}.0/24`, gatewayId: gateway.out.id }),
    ),
    when(ingress.length > 0, () => aws.SecurityGroup("web", { vpcId, ingress })),
    when(shape.dhcp, () => aws.DhcpOptions("main", { vpcId, domainName: "shop.internal" })),
    when(shape.address, () => aws.ElasticIp("main", { tags: shape.tags })),
    when(shape.key, () => aws.SshKey("admin", { publicKey })),
    when(shape.volume, () => aws.EbsVolume("data", { zone, size: 1, deletable: true })),
    when(sharedVpc, () => {
      const theirs = aws.Vpc("shared", { id: sharedVpc });
      return [theirs, ...when(shape.key, () => [aws.RouteTable("guest", { vpcId: theirs.out.id })])];
    }),
    each(shape.stored, (name, n) => [
      Secret(name),
      Keypair(name, { usage: "client", signer: ca.out.name, subject: `${name}-${n}` }),
      aws.NodeConfig(name, { values: { n, vpcId } }),
    ]),
  ].flat();
}

function cluster(shape, { name: config, namespace }, { vpcId, password }) {
  const object = (apiVersion, kind, name, rest) => KubeObject({ apiVersion, kind, metadata: { name }, ...rest });
  const group = `${config}.${namespace}.example.com`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: "v1", served: true, storage: true, schema }];
  return [
    object("v1", "Secret", config, { stringData: { password: password.out.value } }),
    each(shape.apps, (letter, n) => {
      const name = `${config}-${letter}`;
      const labels = { app: name };
      const containers = [{ name: "app", image: `app:${n}`, envFrom: [{ configMapRef: { name } }] }];
      const template = { metadata: { labels }, spec: { containers } };
      const rules = [{ apiGroups: [""], resources: ["pods"], verbs: [n === 1 ? "get" : "list"] }];
      return [
        object("v1", "ConfigMap", name, { data: { [`key${n}`]: vpcId } }),
        object("apps/v1", "Deployment", name, { spec: { selector: { matchLabels: labels }, template } }),
        object("rbac.authorization.k8s.io/v1", "ClusterRole", `${namespace}:${name}`, { rules }),
      ];
    }),
    when(shape.widget, () => [
      object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `widgets.${group}`, {
        spec: { group, scope: "Namespaced", names: { kind: "Widget", plural: "widgets" }, versions },
      }),
      object(`${group}/v1`, "Widget", "main", { spec: { size: 1 } }),
    ]),
  ].flat();
}

function node(shape, { name: config, dir }, { vpcId, ca, password }) {
  const etc = `/etc/${config}`;
  const unit = { Service: { ExecStart: ["/usr/bin/true"] }, Install: { WantedBy: "multi-user.target" } };
  return [
    host.Directory(etc, { mode: 0o750 }),
    host.File(`${etc}/password`, { contents: password.out.value }),
    each(shape.files, (name, n) => {
      const onChange = ["cp", `.${etc}/${name}/conf`, `${dir}/systemd/${config}-${name}-conf.seen`];
      return host.File(`${etc}/${name}/conf`, { contents: text`${String(n)} ${vpcId} end\n`, onChange });
    }),
    each(shape.services, (name, n) => {
      const settings = host.File(`/etc/default/${config}-${name}`, { contents: `${n} end\n` });
      return [
        settings,
        host.Service(`${config}-${name}`, { unit, enabled: true, running: true, restartOn: [settings] }),
      ];
    }),
    each(shape.names, (name, n) => [
      host.HostsEntry(`${config}-${name}`, { address: `10.0.0.${n}` }),
      host.Symlink(`/opt/${config}/${name}`, { target: `release-${n}` }),
    ]),
    when(shape.identity, () =>
      host.IssueCert(`${etc}/pki/node`, { usage: "client", signer: ca.out.name, subject: "n" }),
    ),
  ].flat();
}
