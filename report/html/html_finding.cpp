#include "base/text.h"
#include "report/escaping.h"
#include "report/html/html_parts.h"

namespace gauntlet {
namespace {

std::string exhibit_html(const Exhibit& exhibit) {
    const Passage passage = exhibit.kept();
    std::vector<std::string> extent;
    if (passage.first_line > 1) extent.push_back("from line " + with_commas(passage.first_line));
    if (!passage.is_whole) extent.push_back(format_bytes(passage.bytes) + " in all");
    const std::string text = passage_html(passage);
    return element("figure",
                   exhibit.is_message()                      ? "wide"
                   : exhibit.kind == Exhibit::Kind::expected ? "good"
                                                             : "bad",
                   element("figcaption", "",
                           markup_escaped(exhibit.label()) + element("small", "", joined(extent, ", "))) +
                       element("pre", "", text.empty() ? "<i>nothing</i>" : text));
}

std::string labelled(std::string_view label, std::string_view kind, const std::string& text) {
    return text.empty()
               ? ""
               : element("dt", "", label) + element("dd", "", element("code", kind, markup_escaped(text)));
}

}  // namespace

std::string finding_body_html(const Finding& finding) {
    std::string facts;
    for (const std::string& fact : facts_of(finding)) facts += element("li", "", markup_escaped(fact));
    for (const std::string& note : finding.notes) facts += element("li", "", markup_escaped(note));
    const auto all_of = [](const std::vector<Exhibit>& exhibits) {
        std::string html;
        for (const Exhibit& exhibit : exhibits) html += exhibit_html(exhibit);
        return element("div", "exhibits", html);
    };
    const std::string guess =
        finding.guess.empty()
            ? ""
            : element("p", "why", "A guess: this smaller input fails too, but it may not be valid.") +
                  all_of(finding.guess);
    return element("p", "why", markup_escaped(finding.doubt)) +
           element("p", "why", markup_escaped(abridged(finding.message))) + element("ul", "facts", facts) +
           all_of(finding.exhibits) + guess +
           element("dl", "",
                   labelled("pattern", "", finding.pattern) + labelled("hint", "", finding.hint) +
                       labelled("replay", "command", finding.replay_command()));
}

std::string finding_html(const PlacedFinding& placed) {
    const Finding& finding = *placed.finding;
    const std::string title =
        element("span", finding.weight == Weight::proven ? "verdict bad" : "verdict known",
                verdict_text(finding)) +
        " " + markup_escaped(joined(finding.programs(), ", ")) + " " +
        element("small", "",
                placed.problem->name.empty() ? "" : "in problem " + markup_escaped(placed.problem->name));
    const std::string body = finding_body_html(finding);
    return (finding.is_declared() ? element("details", "", element("summary", "", title) + body)
                                  : element("article", "card finding", element("h3", "", title) + body)) +
           "\n";
}

}  // namespace gauntlet
