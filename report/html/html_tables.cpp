#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/escaping.h"
#include "report/html/html_parts.h"
#include "report/plot.h"
#include "report/timing_words.h"

namespace gauntlet {
namespace {

// With more, each test gets a small square in place of a column.
constexpr std::size_t most_columns = 8;

std::string_view tone_of_score(const Score& score) {
    if (score.verdict != Verdict::ac) return score.declared ? "known" : "bad";
    return score.is_unchecked() ? "plain" : "good";
}

std::string short_count(std::uint64_t count) {
    if (count < 10'000) return with_commas(count);
    const auto value = static_cast<double>(count);
    return count < 999'500 ? fmt::format("{:.0f}k", value / 1e3) : fmt::format("{:.1f}M", value / 1e6);
}

std::string badge(const Score& score) {
    return fmt::format(
        R"(<span class="verdict {}" title="{}">{}</span>)", tone_of_score(score),
        score.is_unchecked() ? "within the limits; no answer was compared" : score_text(&score),
        score.is_unchecked() ? "ran" : name_of(score.verdict));
}

// A narrow page has no row of headings, and shows each cell's label instead.
std::string labelled_cell(std::string_view label, std::string_view kind, const std::string& content) {
    return fmt::format(R"(<td class="{}" data-label="{}">{}</td>)", kind, markup_escaped(label), content);
}

bool shows_count(const Score& score) {
    return score.verdict == Verdict::ac && score.compared > 1;
}

std::string score_cell(std::string_view label, const Score* score) {
    if (score_text(score).empty()) return "<td></td>";
    return labelled_cell(
        label, "",
        badge(*score) + element("small", "", shows_count(*score) ? short_count(score->compared) : ""));
}

std::string squares_cells(const ProgramResult& program, const ProblemResult& problem) {
    std::string squares;
    for (const std::string& check : problem.checks) {
        const Score* score = program.score(check);
        if (score == nullptr) {
            squares += "<i></i>";
            continue;
        }

        squares += fmt::format(R"(<i class="{}" title="{}: {}, {}">{}</i>)", tone_of_score(*score),
                               markup_escaped(check), score_text(score), format_duration(score->cpu),
                               score->verdict == Verdict::ac ? "" : name_of(score->verdict).substr(0, 1));
    }
    const Score whole = problem.overall(program);
    const bool has_verdict = !problem.is_in_doubt(program) && !score_text(&whole).empty();
    return labelled_cell("verdict", "", has_verdict ? badge(whole) : "") +
           labelled_cell("one square for each test", "all", element("div", "squares", squares));
}

// The slowest run, and how much of the time limit that is.
std::string time_cell(Seconds time, Seconds limit) {
    if (time <= Seconds(0)) return "<td></td>";
    if (limit <= Seconds(0)) return labelled_cell("slowest", "number", format_duration(time));
    const double used = time / limit;
    return labelled_cell(
        "slowest", "number",
        fmt::format(
            R"({}<span class="gauge {}" title="{:.0f}% of the limit"><i style="width:{:.0f}%"></i></span>)",
            format_duration(time), used > 0.5 ? "doubt" : "good", 100 * used,
            std::clamp(100 * used, 3.0, 100.0)));
}

std::string problem_heading(const ProblemResult& problem, const std::string& aside) {
    return element("h3", "",
                   markup_escaped(problem.name) + " " + element("small", "", markup_escaped(aside)));
}

// The columns of a night.
constexpr std::pair<std::string_view, std::string_view> activity_meanings[] = {
    {"replay", "saved findings and stored tests"},
    {"stress", "new inputs"},
    {"faults", "a program with a known bug must fail"},
    {"checked", "C and C++ with sanitizers"},
    {"limits", "edge cases at full size"},
    {"timing", "speed, compared with the baseline"},
    {"hack", "a search for the slowest input"}};

bool has_score(const Outcome& outcome, bool (*fits)(const Score&)) {
    return std::ranges::any_of(outcome.problems, [&](const ProblemResult& problem) {
        return std::ranges::any_of(problem.programs, [&](const ProgramResult& program) {
            return !problem.is_in_doubt(program) &&
                   std::ranges::any_of(program.scores, [&](const auto& cell) { return fits(cell.second); });
        });
    });
}

}  // namespace

std::string verdicts_html(const ProblemResult& problem) {
    if (problem.programs.empty()) return "";
    const bool has_columns = problem.checks.size() <= most_columns;
    const bool is_measured = std::ranges::any_of(
        problem.programs, [](const ProgramResult& program) { return program.memory > 0; });
    std::string names = "<th>program</th>";
    for (const std::string& check :
         has_columns ? problem.checks : std::vector<std::string>{"verdict", "one square for each test"})
        names += "<th>" + markup_escaped(check) + "</th>";
    if (is_measured) names += element("th", "number", "slowest") + element("th", "number", "memory");
    std::string rows = element("tr", "", names);
    for (const ProgramResult& program : problem.programs) {
        std::string cells = element(
            "td", "name",
            markup_escaped(program.name) + " " + element("small", "", markup_escaped(role_text(program))));
        if (!has_columns) cells += squares_cells(program, problem);
        for (std::size_t at = 0; has_columns && at < problem.checks.size(); ++at)
            cells += score_cell(problem.checks[at],
                                problem.is_in_doubt(program) ? nullptr : program.score(problem.checks[at]));
        if (is_measured)
            cells +=
                time_cell(program.slowest(), problem.limits.time) +
                labelled_cell("memory", "number", program.memory > 0 ? format_bytes(program.memory) : "");
        rows += "\n" + element("tr", "", cells);
    }
    std::vector<std::string> about = {problem.title, limits_text(problem)};
    std::erase(about, "");
    return element("article", "card",
                   problem_heading(problem, joined(about, " · ")) +
                       element("div", "scroll", element("table", "", rows))) +
           "\n";
}

std::string verdicts_key_html(const Outcome& outcome) {
    std::string items;
    const auto add = [&](const std::string& sign, std::string_view meaning) {
        items += element("li", "", fmt::format("{} {}", sign, meaning));
    };
    if (has_score(outcome, shows_count))
        add(badge({.compared = 1}), "is followed by the number of inputs compared");
    if (has_score(outcome, [](const Score& score) { return score.is_unchecked() && score.cpu > Seconds(0); }))
        add(badge({}), "within the limits, but no answer was compared");
    if (has_score(outcome, [](const Score& score) { return score.declared; }))
        add(element("span", "verdict known", "violet"), "the program has a known bug, and fails as expected");
    const std::string signs = element("ul", "legend", std::exchange(items, ""));
    for (const auto& activity : activity_meanings) {
        const auto has_column = [&](const ProblemResult& problem) {
            return std::ranges::count(problem.checks, activity.first) > 0;
        };
        if (outcome.command == Outcome::Command::nightly && std::ranges::any_of(outcome.problems, has_column))
            add(element("b", "", activity.first) + ":", activity.second);
    }
    return signs + element("ul", "legend", items);
}

std::string speeds_html(const ProblemResult& problem) {
    Plot plot = plot_of(problem);
    plot.title.clear();
    std::string rows;
    for (const ProgramResult& program : problem.programs) {
        const Speed& speed = program.speed;
        if (!speed.is_measured()) continue;
        rows += fmt::format(
            R"(<tr><td class="name">{}</td><td class="number">{}</td><td>{}</td><td class="note">{}</td></tr>)",
            markup_escaped(program.name), speed.cpu > Seconds(0) ? format_duration(speed.cpu) : "",
            speed.growth && speed.growth->flat ? "too small to measure" : markup_escaped(growth_text(speed)),
            markup_escaped(speed.comparison));
    }
    if (rows.empty()) return "";
    rows.insert(0, R"(<tr><th>program</th><th class="number">CPU time</th><th>growth</th><th></th></tr>)");
    // Scaled down to a phone, the wide plot's labels would be too small to read.
    return element("article", "card",
                   problem_heading(problem, problem.title) + element("div", "plot wide", svg_text(plot)) +
                       element("div", "plot narrow", svg_text(plot, narrow_plot_width)) +
                       element("div", "scroll", element("table", "", rows))) +
           "\n";
}

}  // namespace gauntlet
