import { defineConfig } from "@taskwright/core";
import { ARecord, dns } from "./src/index.ts";

const www = ARecord("www", { address: "192.0.2.10" });
const api = ARecord("api", { address: www.out.address, ttl: 60 });

export default defineConfig({
  name: "shop",
  contexts: [dns({ zone: "shop.example", api: process.env.DNS_API ?? "http://127.0.0.1:8053" }, [www, api])],
});
