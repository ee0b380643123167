import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { awsEnvironment } from "@taskwright/testing";
import { corrected, type Reply } from "./moto-faults.ts";
import { errorXml, joinListing, type Listing, splitListing, textsOf } from "./xml.ts";

export interface Call {
  readonly action: string;
  readonly params: URLSearchParams;
}

export interface Faults {
  /** Answers every nth request with `RequestLimitExceeded`. */
  throttleEvery?: number;
  /** Cuts each list that EC2 pages into pages of this size. */
  pageSize?: number;
  /** Leaves a new resource out of reads for this long, and answers `*.NotFound` to calls that name it. */
  hideMs?: number;
  /** Actions to answer with `UnauthorizedOperation`. */
  deny?: string[];
  /** Actions whose next call is carried out, and then has its connection cut. */
  loseReply?: string[];
  /** Gives the error code to answer a call with, or nothing to let it through. */
  refuse?: (call: Call) => string | undefined | false;
}

/** EC2 on a bad day. */
export const ROUGH: Faults = { throttleEvery: 4, pageSize: 5, hideMs: 2000 };

const kind = (creates: RegExp, lists: RegExp, idElement: string, notFound: string) => ({
  creates,
  lists,
  idElement,
  notFound,
});
const plain = (type: string, notFound = `Invalid${type}ID.NotFound`) =>
  kind(
    new RegExp(`^Create${type}$`),
    new RegExp(`^Describe${type}s$`),
    `${type[0].toLowerCase()}${type.slice(1)}Id`,
    notFound,
  );

const KINDS = [
  plain("Vpc"),
  plain("Subnet"),
  plain("InternetGateway"),
  plain("RouteTable"),
  plain("EgressOnlyInternetGateway", "InvalidGatewayID.NotFound"),
  plain("NatGateway", "InvalidNatGatewayID.NotFound"),
  plain("Volume", "InvalidVolume.NotFound"),
  kind(/^CreateDhcpOptions$/, /^DescribeDhcpOptions$/, "dhcpOptionsId", "InvalidDhcpOptionID.NotFound"),
  kind(/^AllocateAddress$/, /^DescribeAddresses$/, "allocationId", "InvalidAllocationID.NotFound"),
  kind(/^CreateSecurityGroup$/, /^DescribeSecurityGroups$/, "groupId", "InvalidGroup.NotFound"),
  kind(
    /^AuthorizeSecurityGroup/,
    /^DescribeSecurityGroupRules$/,
    "securityGroupRuleId",
    "InvalidSecurityGroupRuleId.NotFound",
  ),
  kind(/^ImportKeyPair$/, /^DescribeKeyPairs$/, "keyPairId", "InvalidKeyPair.NotFound"),
  kind(/^CreateLaunchTemplate$/, /^DescribeLaunchTemplate/, "launchTemplateId", "InvalidLaunchTemplateId.NotFound"),
  kind(/^RunInstances$/, /^DescribeInstances$/, "instanceId", "InvalidInstanceID.NotFound"),
];
const UNPAGED = /^Describe(Addresses|KeyPairs|AvailabilityZones|\w+Attribute)$/;

const failure = (status: number, code: string, message = "Refused by the test's proxy") => ({
  status,
  body: errorXml(code, message),
});

/**
 * Stands before moto on loopback and behaves more as EC2 does. It always honours client tokens, which moto ignores.
 * `faults` may be changed at any time.
 */
export async function startEc2Proxy(upstream: string, faults: Faults = {}) {
  const hidden = new Map<string, { until: number; notFound: string }>();
  const pages = new Map<string, Listing>();
  const byToken = new Map<string, { request: string; reply: Reply }>();
  const isHidden = (id: string) => Date.now() < (hidden.get(id)?.until ?? 0);

  function refusal(call: Call, position: number): Reply | undefined {
    const { throttleEvery, deny, refuse } = proxy.faults;
    if (throttleEvery && position % throttleEvery === 0) return failure(503, "RequestLimitExceeded");
    if (deny?.includes(call.action))
      return failure(403, "UnauthorizedOperation", "You are not authorized to perform this operation.");
    const code = refuse?.(call);
    if (code) return failure(400, code);
    // A filter that matches nothing is no error.
    const unseen = [...call.params].find(([name, value]) => !/^Filter\.|Tag\./.test(name) && isHidden(value))?.[1];
    return unseen ? failure(400, hidden.get(unseen).notFound, `The ID '${unseen}' does not exist`) : undefined;
  }

  function page(listing: Listing): Reply {
    const size = proxy.faults.pageSize ?? Number.POSITIVE_INFINITY;
    const token = listing.items.length > size ? randomUUID() : undefined;
    if (token) pages.set(token, { ...listing, items: listing.items.slice(size) });
    return { status: 200, body: joinListing({ ...listing, items: listing.items.slice(0, size) }, token) };
  }

  async function read({ action, params }: Call, forward: () => Promise<Reply>): Promise<Reply> {
    const rest = pages.get(params.get("NextToken"));
    if (rest) return page(rest);
    const reply = await forward();
    if (reply.status !== 200) return reply;
    const listing = splitListing(reply.body);
    const idElement = KINDS.find(({ lists }) => lists.test(action))?.idElement;
    const items = listing.items.filter((item) => !idElement || !textsOf(item, idElement).some(isHidden));
    return UNPAGED.test(action)
      ? { status: 200, body: joinListing({ ...listing, items }) }
      : page({ ...listing, items });
  }

  async function write({ action, params }: Call, forward: () => Promise<Reply>): Promise<Reply> {
    const token = params.has("ClientToken") && `${action} ${params.get("ClientToken")}`;
    const earlier = token && byToken.get(token);
    if (earlier)
      return earlier.request === String(params) ? earlier.reply : failure(400, "IdempotentParameterMismatch");
    const reply = await forward();
    if (reply.status !== 200) return reply;
    if (token) byToken.set(token, { request: String(params), reply });
    const { idElement, notFound } = KINDS.find(({ creates }) => creates.test(action)) ?? {};
    const until = Date.now() + (proxy.faults.hideMs ?? 0);
    for (const id of idElement ? textsOf(reply.body, idElement) : []) hidden.set(id, { until, notFound });
    return reply;
  }

  // moto is not safe across threads, so it gets one request at a time.
  let queue: Promise<unknown> = Promise.resolve();
  let open = 0;
  const server = createServer(async (request, response) => {
    proxy.peak = Math.max(proxy.peak, ++open);
    try {
      const params = new URLSearchParams(await text(request));
      const call = { action: params.get("Action") ?? "", params };
      const position = proxy.calls.push(call);
      const send = async (body: URLSearchParams) => {
        const headers = {
          authorization: request.headers.authorization,
          "content-type": request.headers["content-type"],
        };
        const reply = await fetch(upstream, { method: "POST", headers, body });
        return { status: reply.status, body: await reply.text() };
      };
      const carryOut = () => (call.action.startsWith("Describe") ? read : write)(call, () => corrected(params, send));
      let reply = refusal(call, position);
      if (!reply) {
        const turn = queue.then(carryOut, carryOut);
        queue = turn;
        reply = await turn;
      }
      const { loseReply = [] } = proxy.faults;
      if (reply.status === 200 && loseReply.includes(call.action)) {
        proxy.faults = { ...proxy.faults, loseReply: loseReply.toSpliced(loseReply.indexOf(call.action), 1) };
        response.destroy();
      } else response.writeHead(reply.status, { "content-type": "text/xml" }).end(reply.body);
    } catch (error) {
      response.destroy(error);
    } finally {
      open--;
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${server.address().port}`;

  const proxy = {
    endpoint,
    env: awsEnvironment(endpoint),
    faults,
    /** Every request so far, refused ones too. */
    calls: [] as Call[],
    /** The most requests that were open at once. */
    peak: 0,
    /** How often each action that matches was called. */
    counts(actions = /./): Record<string, number> {
      const counts = {};
      for (const { action } of proxy.calls) if (actions.test(action)) counts[action] = (counts[action] ?? 0) + 1;
      return counts;
    },
    writes: () => proxy.counts(/^(?!Describe|Get)/),
    /** Starts counting again, with other faults. */
    reset(faults: Faults = {}) {
      Object.assign(proxy, { faults, calls: [], peak: 0 });
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return proxy;
}
