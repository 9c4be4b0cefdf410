#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/escaping.h"
#include "report/html_parts.h"

namespace gauntlet {
namespace {

std::string exhibit_html(const Exhibit& exhibit) {
    const auto& [label, passage] = exhibit;
    const bool is_message = label == "stderr" || label == "compiler" || label == "transcript";
    std::vector<std::string> extent;
    if (passage.first_line > 1) extent.push_back("from line " + with_commas(passage.first_line));
    if (!passage.is_whole) extent.push_back(format_bytes(passage.bytes) + " in all");
    const std::string text = markup_escaped(passage.before) +
                             element("mark", "", markup_escaped(passage.marked)) +
                             markup_escaped(passage.after);
    return element(
        "figure",
        is_message            ? "wide"
        : label == "expected" ? "good"
                              : "bad",
        element("figcaption", "", markup_escaped(label) + element("small", "", joined(extent, ", "))) +
            element("pre", "", text.empty() ? "<i>nothing</i>" : text));
}

std::string labelled(std::string_view label, std::string_view kind, const std::string& text) {
    return text.empty()
               ? ""
               : element("dt", "", label) + element("dd", "", element("code", kind, markup_escaped(text)));
}

}  // namespace

std::string finding_html(const PlacedFinding& placed) {
    const FindingRecord& finding = *placed.finding;
    const std::string title =
        element("span", finding.declared ? "verdict known" : "verdict bad", name_of(finding.verdict)) + " " +
        markup_escaped(finding.program) + " " + element("small", "", markup_escaped(placed.problem->name));
    std::string facts;
    for (const std::string& fact : facts_of(finding)) facts += element("li", "", markup_escaped(fact));
    std::string exhibits;
    for (const Exhibit& exhibit : finding.exhibits) exhibits += exhibit_html(exhibit);
    const std::string body =
        element("p", "why", markup_escaped(finding.message)) + element("ul", "facts", facts) +
        element("div", "exhibits", exhibits) +
        element("dl", "",
                labelled("hint", "", finding.hint) + labelled("replay", "command", finding.replay_command()));
    return (finding.declared ? element("details", "", element("summary", "", title) + body)
                             : element("article", "card finding", element("h3", "", title) + body)) +
           "\n";
}

}  // namespace gauntlet
