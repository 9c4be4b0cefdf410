#include <fmt/core.h>

#include "base/text.h"
#include "report/audit_words.h"
#include "report/escaping.h"
#include "report/html/html_parts.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

struct Section {
    std::string_view id;
    std::string_view title;
    std::string content;
};

std::vector<Figure> run_figures(const Outcome& outcome) {
    std::vector<Figure> figures = figures_of(outcome);
    std::size_t programs = 0;
    for (const ProblemResult& problem : outcome.problems) programs += problem.programs.size();
    figures.insert(figures.begin(), Figure{with_commas(programs),
                                           (programs == 1 ? "program" : "programs") +
                                               (outcome.problems.size() > 1
                                                    ? " in " + counted(outcome.problems.size(), "problem")
                                                    : "")});
    if (outcome.time > Seconds(0)) figures.push_back({format_duration(outcome.time), "of testing"});
    return figures;
}

std::string tiles(const Outcome& outcome) {
    std::string html;
    for (const Figure& figure :
         outcome.command == Outcome::Command::audit ? audit_figures(outcome.problem()) : run_figures(outcome))
        html += element("div", "", element("b", "", figure.number) + element("span", "", figure.label));
    return element("div", "tiles", html);
}

std::string header(const Outcome& outcome, const std::vector<Section>& sections) {
    std::vector<std::string> facts = {date_text(outcome.started)};
    if (!outcome.shards.empty()) facts.push_back(outcome.shards);
    if (outcome.seed) facts.push_back(fmt::format("seed {}", *outcome.seed));
    for (std::string& fact : facts) fact = element("span", "", markup_escaped(fact));
    std::string links;
    for (const Section& section : sections)
        links += fmt::format(R"(<a href="#{}">{}</a>)", section.id, section.title);
    return element(
        "header", tone_of(outcome.status()),
        element("p", "about",
                element("b", "", "gauntlet " + name_of(outcome.command)) + " · " + joined(facts, " · ")) +
            element("h1", "", headline(outcome)) + tiles(outcome) +
            element("nav", "", sections.size() > 2 ? links : ""));
}

std::string notices(const std::vector<Notice>& all) {
    std::string html;
    for (const Notice& notice : all) {
        const bool is_long = notice.text.find('\n') != std::string::npos;
        html += element(
            "div",
            fmt::format("notice {}", notice.kind == Notice::Kind::warning ? "" : tone_of(notice.status())),
            element(is_long ? "pre" : "p", "", markup_escaped(notice.text)));
    }
    return html;
}

std::vector<Section> audit_sections(const Outcome& outcome) {
    const ProblemResult& result = outcome.problem();
    std::string failures = notices(objections_of(outcome));
    for (const Finding& finding : other_findings(result))
        failures += finding.is_news() ? finding_html({&result, &finding}) : "";
    std::string jury;
    for (const JuryTrials* trials : {&result.audit->checker, &result.audit->validator}) {
        for (const std::size_t at : trials->findings) jury += finding_html({&result, &result.findings[at]});
    }
    return {{"failed", "What failed", failures},
            {"jury", "Checker and validator", jury},
            {"model", "Mutants of the model", model_html(result)},
            {"unreached", "What no test reaches", gaps_html(result)},
            {"tests", "Which test stops which program", tests_html(result)},
            {"verdicts", "Verdicts",
             near_limit_html(result) + verdicts_html(result) + verdicts_key_html(outcome)},
            {"warnings", "Warnings", notices(warnings_of(outcome))}};
}

std::vector<Section> sections_of(const Outcome& outcome) {
    if (outcome.command == Outcome::Command::audit) return audit_sections(outcome);
    std::string failures = notices(objections_of(outcome));
    for (const PlacedFinding& placed : findings_of(outcome, false)) failures += finding_html(placed);
    std::string verdicts;
    std::string speeds;
    for (const ProblemResult& problem : outcome.problems) {
        verdicts += verdicts_html(problem);
        speeds += speeds_html(problem);
    }
    std::string caught;
    for (const PlacedFinding& placed : findings_of(outcome, true)) caught += finding_html(placed);
    return {{"failed", "What failed", failures},
            {"verdicts", "Verdicts", verdicts + verdicts_key_html(outcome)},
            {"times", "Time against size", element("div", "plots", speeds)},
            {"trend", "Trend", trend_html(outcome)},
            {"caught", "Known bugs that were caught", element("div", "card list", caught)},
            {"warnings", "Warnings", notices(warnings_of(outcome))}};
}

}  // namespace

std::string element(std::string_view name, std::string_view kind, std::string_view content) {
    if (content.empty()) return "";
    // A parser drops a line feed right after <pre>, so that one is ours.
    return fmt::format("<{0}{1}>{2}{3}</{0}>", name, kind.empty() ? "" : fmt::format(R"( class="{}")", kind),
                       name == "pre" ? "\n" : "", content);
}

std::string passage_html(const Passage& passage) {
    return markup_escaped(passage.before) + element("mark", "", markup_escaped(passage.marked)) +
           markup_escaped(passage.after);
}

std::string_view tone_of(Status status) {
    if (status == Status::passed) return "good";
    return status == Status::failed || status == Status::broken ? "bad" : "doubt";
}

std::string html_text(const Outcome& outcome) {
    std::vector<Section> sections = sections_of(outcome);
    std::erase_if(sections, [](const Section& section) { return section.content.empty(); });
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
                       headline(outcome), name_of(outcome.command), page_style(), header(outcome, sections),
                       body);
}

}  // namespace gauntlet
