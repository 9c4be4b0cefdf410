// The sections of an audit's page.
#include <fmt/core.h>
#include <functional>

#include "base/text.h"
#include "report/audit_words.h"
#include "report/escaping.h"
#include "report/html/html_parts.h"

namespace gauntlet {
namespace {

using MutantFate = AuditedMutant::Fate;

// What is gone stays in sight, crossed out.
std::string changed_code(const AuditedMutant& mutant, bool keeps_indent) {
    const Passage& now = mutant.changed;
    const std::string before =
        keeps_indent ? now.before
                     : now.before.substr(std::min(now.before.find_first_not_of(" \t"), now.before.size()));
    if (!mutant.is_removal()) return passage_html({before, now.marked, now.after});
    return markup_escaped(before) + element("del", "", markup_escaped(mutant.original.marked)) +
           markup_escaped(now.after);
}

std::string escape_html(const AuditedMutant& mutant, const Finding& finding, bool is_open) {
    Finding shown = finding;
    shown.hint.clear();
    if (shown.message_is_place) shown.message.clear();
    return fmt::format(
        R"(<details class="escape bad"{}><summary><code>{}</code><span>{} {}</span></summary>{}</details>)",
        is_open ? " open" : "", changed_code(mutant, true), mutant.slip,
        element("span", "verdict bad", name_of(finding.verdict)),
        element("div", "proof", finding_body_html(shown)));
}

// One dot for each mutant of the line.
std::string dot_of(const AuditReport& report, const AuditedMutant& mutant) {
    constexpr const char* tones[] = {"plain", "good", "bad"};
    const std::string fate = mutant.fate == MutantFate::stopped
                                 ? "stopped by " + report.tests[mutant.test].name
                             : mutant.fate == MutantFate::escaped ? "escaped"
                                                                  : "undecided";
    return fmt::format(R"(<i class="{}" title="{}"></i>)", tones[static_cast<int>(mutant.fate)],
                       markup_escaped(fmt::format("{}\n{}", change_text(mutant), fate)));
}

std::string mutants_list(const AuditReport& report,
                         const std::function<bool(const AuditedMutant&)>& is_wanted) {
    std::string items;
    for (const AuditedMutant& mutant : report.mutants) {
        if (is_wanted(mutant))
            items += fmt::format(R"(<li><a href="#line-{0}">{0}</a><code>{1}</code><small>{2}</small></li>)",
                                 mutant.line, changed_code(mutant, false), mutant.slip);
    }
    return element("ul", "mutants", items);
}

}  // namespace

std::vector<Figure> audit_figures(const ProblemResult& result) {
    const AuditReport& report = *result.audit;
    return {{with_commas(report.tests.size()), report.tests.size() == 1 ? "test" : "tests"},
            {with_commas(report.count(MutantFate::stopped)), "mutants stopped"},
            {with_commas(report.count(MutantFate::escaped)), "escaped"},
            {with_commas(report.count(MutantFate::undecided)), "undecided"},
            {with_commas(result.cases), "inputs searched"}};
}

std::string model_html(const ProblemResult& result) {
    const AuditReport& report = *result.audit;
    if (report.mutants.empty()) return "";
    std::string rows;
    std::size_t number = 0;
    bool is_first_escape = true;
    auto mutant = report.mutants.begin();
    for (const std::string_view line : split_lines(report.model_text)) {
        ++number;
        std::string dots;
        std::string escapes;
        for (; mutant != report.mutants.end() && mutant->line <= number; ++mutant) {
            dots += dot_of(report, *mutant);
            if (mutant->fate == MutantFate::escaped)
                escapes += escape_html(*mutant, result.findings[mutant->finding],
                                       std::exchange(is_first_escape, false));
        }
        const bool is_unreached = std::ranges::any_of(report.unreached, [&](const Unreached& one) {
            return one.first_line <= number && number <= one.last_line;
        });
        rows += fmt::format(
            R"(<div class="row{0}" id="line-{1}"><b>{1}</b><code>{2}</code><span class="dots">{3}</span></div>{4})"
            "\n",
            is_unreached ? " doubt" : "", number, markup_escaped(line), dots, escapes);
    }
    const std::string legend =
        R"(<span class="key"><span class="dots"><i class="good"></i></span> stopped</span> )"
        R"(<span class="key"><span class="dots"><i class="bad"></i></span> escaped</span> )"
        R"(<span class="key"><span class="dots"><i class="plain"></i></span> undecided</span> <span class="unrun doubt">has code that no test runs</span>)";
    const std::string undecided =
        mutants_list(report, [](const AuditedMutant& one) { return one.fate == MutantFate::undecided; });
    return element("p", "note lead",
                   "A mutant is the model solution with one small mistake. It has escaped if it passes every "
                   "test, but fails on another valid input.") +
           element("article", "card",
                   element("h3", "", markup_escaped(report.model) + " " + element("small", "", legend)) +
                       element("div", "source", rows)) +
           element(
               "div", "card list",
               undecided.empty()
                   ? ""
                   : element(
                         "details", "",
                         element("summary", "",
                                 "Undecided mutants " +
                                     element("small", "",
                                             "they pass the tests, and no input was found that stops them")) +
                             undecided));
}

std::string gaps_html(const ProblemResult& result) {
    std::string rows;
    const auto add = [&](std::string_view kind, const std::string& what, const std::string& detail) {
        rows += fmt::format(
            R"(<tr><td class="note">{}</td><td class="name">{}</td><td class="note">{}</td></tr>)", kind,
            what, markup_escaped(detail));
    };
    for (const Unreached& one : result.audit->unreached)
        add(name_of(one.kind),
            one.kind == Unreached::Kind::lines
                ? fmt::format(R"(<a href="#line-{}">{}</a>)", one.first_line, markup_escaped(one.what))
                : markup_escaped(one.what),
            shortened(one.detail, 200));
    return element("div", "card list", element("div", "scroll", element("table", "", rows)));
}

std::string near_limit_html(const ProblemResult& result) {
    std::string html;
    for (const NearLimit& near : result.audit->near_limit)
        html += element("div", "notice doubt",
                        element("p", "", markup_escaped(near_limit_text(near, result.limits.time))));
    return html;
}

std::string tests_html(const ProblemResult& result) {
    const AuditReport& report = *result.audit;
    std::string list;
    for (std::size_t at = 0; at < report.tests.size(); ++at) {
        const AuditedTest& test = report.tests[at];
        const auto is_stopped_here = [&](const AuditedMutant& mutant) {
            return mutant.fate == MutantFate::stopped && mutant.test == at;
        };
        std::string stops;
        if (const auto count = std::ranges::count_if(report.mutants, is_stopped_here); count > 0)
            stops = element("span", "verdict good", counted(count, "mutant"));
        for (const ProgramResult& program : result.programs) {
            const Score* score = program.score(test.name);
            if (score != nullptr && score->verdict != Verdict::ac)
                stops += element("span", score->declared ? "verdict known" : "verdict bad",
                                 fmt::format("{} {}", name_of(score->verdict), markup_escaped(program.name)));
        }
        if (test.is_redundant)
            stops += element("span", "verdict plain",
                             test.same_as.empty() ? "adds nothing to this audit"
                                                  : "same as " + markup_escaped(test.same_as));
        const std::string title = element("span", "name", markup_escaped(test.name)) +
                                  element("small", "", format_bytes(test.bytes)) +
                                  element("span", "stops", stops);
        const std::string mutants = mutants_list(report, is_stopped_here);
        list += mutants.empty() ? element("div", "test", title)
                                : element("details", "", element("summary", "test", title) + mutants);
    }
    return list.empty() ? ""
                        : element("article", "card tests",
                                  element("p", "note",
                                          "Each mutant is listed under the smallest test that stops it.") +
                                      list);
}

}  // namespace gauntlet
