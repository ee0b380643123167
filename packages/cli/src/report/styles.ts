export const STYLES: string = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --sunk: #fafbfc; --line: #e0e3e9; --ink: #1a2029; --soft: #5d6776; --edge: #aab2bf;
  --green: #16763a; --yellow: #906000; --magenta: #8b3fd0; --red: #c62c34; --cyan: #0b6f94; --accent: #3559e0;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1116; --card: #161b22; --sunk: #11151b; --line: #2a313c; --ink: #e4e9f0; --soft: #95a0b0; --edge: #525d6d;
    --green: #56cf7c; --yellow: #e5b545; --magenta: #c89bff; --red: #ff7f7a; --cyan: #58c2e8; --accent: #88a4ff;
  }
}
.created, .green { --tone: var(--green); --glow: #1fb155 } .updated, .yellow { --tone: var(--yellow); --glow: #f5b301 }
.replaced, .magenta { --tone: var(--magenta); --glow: #a259f0 } .deleted, .failed, .red { --tone: var(--red); --glow: #f5424b }
.deferred { --tone: var(--cyan); --glow: #19a7db } .unchanged, .skipped, .blocked, .dim { --tone: var(--soft); --glow: #808b9b }
* { box-sizing: border-box; --tint: color-mix(in srgb, var(--glow) 12%, var(--card)) }
[hidden] { display: none !important }
html { scroll-padding-top: 72px }
body { max-width: 1240px; margin: 0 auto; padding: 32px 24px 64px; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif }
h1, h2, p, pre, dl, dd { margin: 0 }
h1 { font-size: 28px; letter-spacing: -.02em; overflow-wrap: anywhere }
h2 { font-size: 15px }
a { color: var(--accent); text-decoration: none } dd a:hover { text-decoration: underline }
code, pre, .name, .reason, aside, dd { font: 12.5px/1.6 var(--mono) }
.about, .bar p, .why, .context, .time, dt { color: var(--soft); font-size: 12.5px }
.verdict { margin-left: 8px; padding: 3px 12px; border-radius: 99px; background: var(--tone); color: var(--card); font-size: 13px; letter-spacing: 0; vertical-align: middle; white-space: nowrap }
aside { margin-top: 14px; padding: 10px 14px; max-height: 220px; overflow: auto; border-left: 3px solid var(--tone); border-radius: 6px; background: var(--tint); white-space: pre-wrap; overflow-wrap: anywhere }
aside b { color: var(--tone) }

nav { position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 8px; padding: 14px 0; background: var(--page) }
button, input { padding: 4px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: inherit; font: inherit }
button { cursor: pointer } button:hover { border-color: var(--edge) }
input { flex: 1 1 220px; max-width: 380px; margin-left: auto }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -1px }
.chip { padding: 6px 14px; border-color: color-mix(in srgb, var(--tone) 30%, var(--card)); background: var(--tint); color: var(--tone) }
button[aria-pressed=true] { background: var(--tone, var(--accent)); color: var(--card) }
section { margin-bottom: 20px; overflow: clip; border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; padding: 10px 16px }
.bar p { flex: 1 1 160px; margin-left: 8px } .bar button { font-size: 12.5px }

.canvas { display: flex; max-height: 520px; overflow: auto; border-top: 1px solid var(--line); cursor: grab; user-select: none;
  background: radial-gradient(var(--line) 1px, transparent 1px) 0 0 / 18px 18px var(--sunk) }
svg { flex: none; margin: auto }
marker path { fill: var(--edge) }
.edge { fill: none; stroke: var(--edge); stroke-width: 1.2; marker-end: url(#arrow) }
.edge.critical { stroke: var(--accent); stroke-width: 2.2 } .edge.near { stroke: var(--ink); stroke-width: 2 }
.box { cursor: pointer } .box.faint { opacity: .22 }
.box rect { fill: var(--tint); stroke: var(--tone) } .box:hover rect, .box.failed rect { stroke-width: 2 }
.box.unchanged rect { fill: var(--card); stroke: var(--edge) } .box.skipped rect, .box.blocked rect, .box.deferred rect { stroke-dasharray: 4 3 }
.box text { fill: var(--ink); font: 12.5px var(--mono) }
.box .note { fill: var(--soft); font: 10.5px system-ui, sans-serif }
.box .mark { fill: var(--tone); font-size: 16px; font-weight: 700; text-anchor: middle }

.lanes { max-height: 440px; overflow: auto; padding-bottom: 6px; border-top: 1px solid var(--line) }
.lane, .axis { display: grid; grid-template-columns: minmax(90px, 24%) 1fr 92px; gap: 12px; height: 24px; padding: 0 16px; color: var(--soft); line-height: 24px }
.lane { content-visibility: auto } .lane:hover { background: var(--sunk) }
.lane .name { overflow: hidden; line-height: 24px; text-overflow: ellipsis; white-space: nowrap }
.lane.critical { box-shadow: inset 3px 0 var(--accent); color: var(--ink) } .lane.critical .name { font-weight: 700 }
.axis { position: sticky; top: 0; z-index: 1; background: var(--card); font-size: 11px } .axis .track { display: flex } .axis .track span { flex: 1; padding-left: 5px }
.track { position: relative; background: linear-gradient(90deg, var(--line) 1px, transparent 1px) 0 0 / 25% 100% }
.track b, .track i { position: absolute; top: 7px; height: 10px; min-width: 3px; border-radius: 3px }
.track b { background: var(--tone); opacity: .55 } .critical .track b { opacity: 1 }
.critical .track b, .path { outline: 2px solid var(--accent); outline-offset: 1px }
.retry { background: repeating-linear-gradient(135deg, var(--card) 0 2px, transparent 2px 5px) }
.retry::before { content: ""; position: absolute; top: -3px; left: -1px; width: 2px; height: 16px; background: var(--ink) }
.key { margin-left: 14px; white-space: nowrap }
.key i { position: relative; display: inline-block; width: 20px; height: 10px; margin-right: 4px; border-radius: 3px; background-color: var(--edge) }
.time { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap } .time em { color: var(--yellow); font-style: normal }

.task { border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 39px }
.task:target { box-shadow: inset 3px 0 var(--accent) }
summary { display: flex; align-items: baseline; gap: 12px; padding: 8px 16px; cursor: pointer } summary:hover { background: var(--sunk) }
summary::before { content: "›"; color: var(--soft) } [open] > summary::before { rotate: 90deg }
summary .name { font-weight: 600; overflow-wrap: anywhere } summary .time { min-width: 48px }
.verb { flex: none; width: 88px; padding: 1px 8px; border-radius: 6px; background: var(--tint); color: var(--tone); font-size: 12px; font-weight: 600; white-space: nowrap }
.failed .verb { background: var(--tone); color: var(--card) }
.why { flex: 1 1 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap } [open] .why { visibility: hidden }
.tag { color: var(--accent); font-size: 12px; white-space: nowrap }
pre, .reason, dl:not(:empty) { margin: 0 16px 12px 34px }
pre, .reason { padding: 8px 12px; border-radius: 8px; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4 }
pre { max-height: 640px; overflow: auto; border: 1px solid var(--line); background: var(--sunk) }
pre span { color: var(--tone) } pre .green, pre .red { padding: 2px 0; background: var(--tint) }
.reason { background: var(--tint) }
dl { display: grid; grid-template-columns: 88px 1fr; gap: 0 12px } dd { overflow-wrap: anywhere } dd span { margin-right: 10px }
::highlight(found) { background: #ffd84d; color: #1a2029 }
@media (max-width: 640px) {
  body { padding: 16px 10px } nav { position: static } input { max-width: none }
  summary { flex-wrap: wrap; gap: 2px 10px } .tag, .axis .track span:nth-child(even) { display: none } pre, .reason, dl:not(:empty) { margin-left: 16px }
}
`;
