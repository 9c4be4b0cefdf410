#include <fmt/core.h>

#include "base/text.h"
#include "report/escaping.h"
#include "report/html_parts.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

struct Section {
    std::string_view id;
    std::string_view title;
    std::string content;
};

std::string tiles(const Record& record) {
    const auto tile = [](const std::string& value, std::string_view label) {
        return element("div", "", element("b", "", value) + element("span", "", label));
    };
    std::size_t programs = 0;
    for (const ProblemRecord& problem : record.problems) programs += problem.programs.size();
    const std::string unit = record.command == "judge" ? "test" : "case";
    std::string html = tile(with_commas(record.cases()), record.cases() == 1 ? unit : unit + "s");
    html += tile(with_commas(programs),
                 (programs == 1 ? "program" : "programs") +
                     (record.problems.size() > 1 ? " in " + counted(record.problems.size(), "problem") : ""));
    if (const std::uint64_t caught = record.count_findings(true); caught > 0)
        html += tile(with_commas(caught), caught == 1 ? "known fault caught" : "known faults caught");
    if (record.time > Seconds(0)) html += tile(format_duration(record.time), "of testing");
    return element("div", "tiles", html);
}

std::string header(const Record& record, const std::vector<Section>& sections) {
    std::vector<std::string> facts = {date_text(record.started)};
    if (!record.shards.empty()) facts.push_back(record.shards);
    if (record.seed) facts.push_back(fmt::format("seed {}", *record.seed));
    std::string links;
    for (const Section& section : sections)
        links += fmt::format(R"(<a href="#{}">{}</a>)", section.id, section.title);
    return element("header", tone_of(record.standing()),
                   element("p", "about",
                           element("b", "", "gauntlet " + record.command) + " · " +
                               markup_escaped(joined(facts, " · "))) +
                       element("h1", "", headline(record)) + tiles(record) +
                       element("nav", "", sections.size() > 2 ? links : ""));
}

std::string remarks(const std::vector<Remark>& all) {
    std::string html;
    for (const auto& [text, standing] : all) {
        const bool is_long = text.find('\n') != std::string::npos;
        html +=
            element("div", fmt::format("remark {}", standing == Standing::passed ? "" : tone_of(standing)),
                    element(is_long ? "pre" : "p", "", markup_escaped(text)));
    }
    return html;
}

std::vector<Section> sections_of(const Record& record) {
    std::string failures = remarks(complaints_of(record));
    for (const PlacedFinding& placed : findings_of(record, false)) failures += finding_html(placed);
    std::string verdicts;
    std::string speeds;
    for (const ProblemRecord& problem : record.problems) {
        verdicts += verdicts_html(problem);
        speeds += speeds_html(problem);
    }
    std::string caught;
    for (const PlacedFinding& placed : findings_of(record, true)) caught += finding_html(placed);
    std::vector<Section> sections = {{"failed", "What failed", failures},
                                     {"verdicts", "Verdicts", verdicts},
                                     {"times", "Time against size", element("div", "plots", speeds)},
                                     {"trend", "Trend", trend_html(record)},
                                     {"caught", "Known faults, caught", element("div", "card list", caught)},
                                     {"warnings", "Warnings", remarks(warnings_of(record))}};
    std::erase_if(sections, [](const Section& section) { return section.content.empty(); });
    return sections;
}

}  // namespace

std::string element(std::string_view name, std::string_view kind, std::string_view content) {
    if (content.empty()) return "";
    // A parser drops a line feed right after <pre>, so that one is ours.
    return fmt::format("<{0}{1}>{2}{3}</{0}>", name, kind.empty() ? "" : fmt::format(R"( class="{}")", kind),
                       name == "pre" ? "\n" : "", content);
}

std::string_view tone_of(Standing standing) {
    if (standing == Standing::passed) return "good";
    return standing == Standing::failed || standing == Standing::broken ? "bad" : "doubt";
}

std::string html_text(const Record& record) {
    const std::vector<Section> sections = sections_of(record);
    std::string body;
    for (const Section& section : sections)
        body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}\n</section>\n", section.id, section.title,
                            section.content);
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{} · gauntlet {}</title>
<style>{}</style>
</head>
<body>
{}
<main>
{}</main>
</body>
</html>
)",
                       headline(record), record.command, page_style(), header(record, sections), body);
}

}  // namespace gauntlet
