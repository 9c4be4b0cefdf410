#include "report/html/html_parts.h"

namespace gauntlet {

std::string_view page_style() {
    return R"(
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --well: #f3f4f7; --line: #e0e3e9;
  --ink: #1b2130; --soft: #5d6678; --good: #12753f; --bad: #c4282f; --doubt: #946200; --known: #5a4fcf;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1218; --card: #181c25; --well: #10131a; --line: #2a303d; --ink: #e4e8f0; --soft: #98a2b5;
    --good: #52cc8a; --bad: #ff7b7f; --doubt: #e9b44c; --known: #a9a1ff; }
}
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .doubt { --tone: var(--doubt); }
.known { --tone: var(--known); } .plain { --tone: var(--soft); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, Inter, sans-serif; }
header, main { padding: 0 max(16px, 50% - 540px); }
main { padding-bottom: 56px; }
small, th, dt, figcaption, .about, .facts, .note, .legend, .span, .tiles span { color: var(--soft); }
small { font-size: 13px; font-weight: 400; }
pre, code { font: 13px/1.5 var(--mono); }
p, pre, figure, dd { margin: 0; }

header { padding-top: 28px; padding-bottom: 20px; border-top: 5px solid var(--tone);
  border-bottom: 1px solid var(--line); background: var(--card); }
.about span { white-space: nowrap; }
.about b { color: var(--ink); }
h1 { margin: 6px 0 16px; font-size: clamp(26px, 5vw, 38px); line-height: 1.15; letter-spacing: -.02em; color: var(--tone); }
.tiles { display: flex; flex-wrap: wrap; gap: 10px 44px; }
.tiles b { display: block; font-size: 22px; line-height: 1.25; font-weight: 600; }
.tiles span { font-size: 13px; }
nav { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 18px; }
nav a { padding: 3px 12px; border: 1px solid var(--line); border-radius: 99px; color: inherit; font-size: 13px;
  text-decoration: none; }
nav a:hover { background: var(--well); }

h2 { margin: 34px 0 12px; font-size: 19px; letter-spacing: -.01em; }
h3 { margin: 0 0 8px; font-size: 16px; font-weight: 600; }
h3 small, summary small { margin-left: 6px; }
.card, .notice { margin-bottom: 14px; padding: 16px 20px; min-width: 0; background: var(--card);
  border: 1px solid var(--line); border-radius: 10px; }
.notice { padding: 10px 16px; margin-bottom: 10px; border-left: 4px solid var(--tone, var(--soft)); }
.notice pre { overflow-x: auto; }
.verdict { display: inline-block; min-width: 36px; padding: 0 6px; border-radius: 5px; text-align: center;
  font: 600 12px/21px var(--mono); white-space: nowrap; color: var(--tone);
  background: color-mix(in srgb, var(--tone) 13%, transparent); }
.verdict.bad { color: var(--card); background: var(--tone); }
h3 .verdict, summary .verdict { margin-right: 6px; vertical-align: 1px; }

.finding { border-left: 4px solid var(--bad); }
.why { white-space: pre-wrap; }
.facts { margin: 2px 0 0; padding: 0; font-size: 13px; }
.facts li { display: inline; }
.facts li + li::before { content: " · "; }
.exhibits { display: flex; flex-wrap: wrap; gap: 12px; margin-top: 12px; }
figure { flex: 1 1 240px; min-width: 0; display: flex; flex-direction: column; }
figure.wide { flex-basis: 100%; }
figcaption { display: flex; justify-content: space-between; gap: 12px; margin-bottom: 3px; font-size: 13px; }
figure pre, .command { padding: 8px 12px; background: var(--well); border: 1px solid var(--line); border-radius: 7px; }
figure pre { flex: 1; max-height: 250px; overflow: auto; white-space: pre-wrap; }
figure i { color: var(--soft); }
mark { padding: 1px 2px; margin: 0 -2px; border-radius: 3px; color: var(--tone); font-weight: 700;
  background: color-mix(in srgb, var(--tone) 15%, transparent); }
dl { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 8px 14px; align-items: baseline; margin: 14px 0 0; }
dt { font-size: 13px; }
.command { display: block; user-select: all; -webkit-user-select: all; cursor: copy; }
.list { padding-top: 4px; padding-bottom: 4px; }
details + details { border-top: 1px solid var(--line); }
details[open] { padding-bottom: 16px; }
summary { padding: 8px 0; cursor: pointer; }
summary::marker { color: var(--soft); }

.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 14px 6px 0; text-align: left; white-space: nowrap; }
th:last-child, td:last-child { padding-right: 0; }
th { font-size: 13px; font-weight: 400; }
tr + tr { border-top: 1px solid var(--line); }
td small { margin-left: 5px; font-size: 12px; }
.name { font-weight: 500; }
#verdicts .name { width: 27%; }
.number { text-align: right; }
#times .number { padding-right: 24px; }
.note { min-width: 140px; font-size: 13px; white-space: normal; overflow-wrap: normal; }
.lead { margin-bottom: 10px; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 22px; margin: 0 0 8px; padding: 0 2px; font-size: 13px; list-style: none; }
.legend b { font-weight: 500; color: var(--ink); }
.gauge { display: inline-block; width: 44px; height: 6px; margin-left: 8px; border-radius: 3px; overflow: hidden;
  vertical-align: 1px; background: var(--line); }
.gauge i { display: block; height: 100%; background: var(--tone); }
.squares { display: flex; flex-wrap: wrap; gap: 2px; min-width: 200px; }
.squares i { width: 14px; height: 14px; border-radius: 3px; text-align: center; color: var(--card);
  font: 700 10px/14px var(--mono); background: var(--tone, none); }
.squares .good, .squares .plain { opacity: .5; }

.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); gap: 0 14px; }
.plot svg { display: block; width: 100%; max-width: 720px; height: auto; margin: 0 auto 8px; }
.plot.narrow { display: none; }
.nights { display: flex; gap: 3px; height: 120px; margin: 0; padding: 0; border-bottom: 1px solid var(--line); }
.nights li { flex: 1; min-width: 0; display: flex; flex-direction: column; justify-content: end; align-items: center;
  font-size: 12px; color: var(--tone); }
.nights i { width: 100%; max-width: 56px; border-radius: 4px 4px 0 0; background: var(--tone); opacity: .55; }
.nights li:last-child i, .nights li:hover i { opacity: 1; }
.span { display: flex; justify-content: space-between; margin-top: 4px; font-size: 12px; }
.line { width: 45%; min-width: 90px; }
.line svg { display: block; width: 100%; height: 24px; }
.line polyline { fill: none; stroke: var(--known); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke; }

a { color: var(--known); }
.source { margin: 0 -20px -8px; }
.source code, .mutants code { white-space: pre-wrap; tab-size: 4; }
.row { display: grid; grid-template-columns: 52px minmax(0, 1fr) auto; padding-right: 20px; }
.row b, .mutants a { padding-right: 14px; text-align: right; font: 12px/19.5px var(--mono); color: var(--soft); user-select: none; }
.row.doubt, .unrun, .row:target { background: color-mix(in srgb, var(--tone, var(--known)) 16%, transparent); }
.unrun { margin-left: 8px; padding: 1px 6px; border-radius: 4px; }
.dots { max-width: 180px; text-align: right; line-height: 19px; font-size: 0; }
h3 .dots { margin-left: 8px; }
h3 .key { white-space: nowrap; }
.dots i { display: inline-block; width: 8px; height: 8px; margin-left: 3px; border-radius: 50%; vertical-align: middle;
  background: var(--tone); }
.dots .good, .dots .plain { opacity: .5; }
details.escape { padding: 0; border: 0; border-left: 3px solid var(--bad); background: color-mix(in srgb, var(--bad) 7%, transparent); }
.escape summary { display: grid; grid-template-columns: 49px minmax(0, 1fr) auto; align-items: baseline; padding: 1px 20px 1px 0;
  font-size: 13px; color: var(--soft); }
.escape summary::before { content: "▸"; padding-right: 14px; text-align: right; color: var(--bad); }
.escape[open] summary::before { content: "▾"; }
.escape summary code { color: var(--ink); }
.escape summary .verdict { margin: 0 0 0 6px; line-height: 17px; }
.proof { padding: 2px 20px 14px 49px; }
del { color: var(--bad); }
.mutants { --tone: var(--known); margin: 0; padding: 0; }
.mutants li { display: grid; grid-template-columns: 44px minmax(0, 1fr) auto; align-items: baseline; }
.test { display: grid; grid-template-columns: 16px minmax(0, 2fr) 80px minmax(0, 3fr); align-items: baseline; padding: 5px 0; }
.test::before { content: ""; color: var(--soft); }
summary.test::before { content: "▸"; }
[open] > summary.test::before { content: "▾"; }
.tests > .test, .tests > details { border-top: 1px solid var(--line); }
.tests > .note { margin-bottom: 8px; }
.test small { margin: 0; }
.stops .verdict { margin: 1px 6px 1px 0; max-width: 100%; overflow: hidden; text-overflow: ellipsis; vertical-align: middle; }

@media (max-width: 600px) {
  .source { margin: 0 -14px; }
  .row { grid-template-columns: 36px minmax(0, 1fr); padding-right: 8px; }
  .row .dots, .key, .mutants small, .plot.wide { display: none; }
  .plot.narrow { display: block; max-width: 400px; margin: auto; }
  .source code { word-break: break-all; }
  .unrun { margin-left: 0; }
  .test { grid-template-columns: 16px minmax(0, 1fr) auto; }
  .stops { grid-column: 2 / -1; }
  .escape summary { grid-template-columns: 33px minmax(0, 1fr); }
  .escape summary > span { grid-column: 2; }
  .proof { padding: 2px 10px 12px; }
  .note { min-width: 90px; }
  .card { padding: 12px 14px; }
  .tiles { display: grid; grid-template-columns: 1fr 1fr; gap: 10px; }
  dl { display: block; }
  dd { margin-bottom: 8px; }
  .card:not(.finding) > h3 small { display: block; margin: 0; }
  #trend .name small { display: block; margin: -3px 0 0; }
  #unreached tr { display: grid; grid-template-columns: 80px minmax(0, 1fr); align-items: baseline; padding: 6px 0; }
  #unreached td { min-width: 0; padding: 0; white-space: normal; }
  #unreached td:last-child { grid-column: 2; }
  #trend th { white-space: normal; overflow-wrap: normal; }
  .line { min-width: 50px; }
  #times tr { display: grid; grid-template-columns: minmax(0, 1fr) 88px 104px; padding: 6px 0; }
  #times tr > * { padding-block: 0; white-space: normal; }
  #times tr > :last-child { grid-column: 1 / -1; }
  #verdicts table, #verdicts tbody { display: block; }
  #verdicts tr { display: flex; flex-wrap: wrap; gap: 4px 16px; padding: 8px 0; }
  #verdicts tr:first-child, #verdicts td:empty { display: none; }
  #verdicts td { padding: 0; max-width: 100%; text-align: left; }
  #verdicts td[data-label]::before { content: attr(data-label); display: block; white-space: normal; font-size: 12px; color: var(--soft); }
  #verdicts .name, #verdicts .all { width: 100%; white-space: normal; }
  #verdicts .all { order: 1; }
}
)";
}

}  // namespace gauntlet
