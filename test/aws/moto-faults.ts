import { joinListing, splitListing, textsOf } from "./xml.ts";

export type Reply = { status: number; body: string };

const BY_ASSOCIATION = "ipv6-cidr-block-association.association-id";

/** Calls moto, and corrects where it departs from EC2 so far that a client hangs, sees drift or loses a resource. */
export async function corrected(
  params: URLSearchParams,
  send: (params: URLSearchParams) => Promise<Reply>,
): Promise<Reply> {
  const action = params.get("Action");
  // moto lacks this filter.
  const association =
    action === "DescribeSubnets" && params.get("Filter.1.Name") === BY_ASSOCIATION && params.get("Filter.1.Value.1");
  const reply = await send(
    association ? new URLSearchParams({ Action: action, Version: params.get("Version") }) : params,
  );
  let { body } = reply;
  // It drops the tags of new DHCP options, which EC2 gives them in the same call.
  const tags = [...params].flatMap(([name, value]) =>
    /\.Tag\./.test(name) ? [[name.replace(/^.*?\.Tag/, "Tag"), value]] : [],
  );
  if (action === "CreateDhcpOptions" && reply.status === 200 && tags.length > 0) {
    const request = {
      Action: "CreateTags",
      Version: params.get("Version"),
      "ResourceId.1": textsOf(body, "dhcpOptionsId")[0],
    };
    await send(new URLSearchParams([...Object.entries(request), ...tags]));
  }
  if (association) {
    const listing = splitListing(body);
    body = joinListing({ ...listing, items: listing.items.filter((item) => item.includes(association)) });
  }
  // It prints the state of a subnet's IPv6 block as a Python dictionary.
  body = body.replace(/<state>\{'State': '(\w+)'\}</g, "<state>$1<");
  // It copies a template's own tags into the template's data.
  body = body.replace(/<item><resourceType>launch-template<\/resourceType><tagSet>.*?<\/tagSet><\/item>/g, "");
  return { ...reply, body };
}
