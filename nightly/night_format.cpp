#include "nightly/night_format.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "nightly/format_1.h"
#include "nightly/stored_keys.h"

namespace gauntlet {

namespace {

using nlohmann::json;

std::string line_of(const json& object) {
    return object.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

// A run from another machine names that machine's copy of the repository.
void relocate(fs::path& path, const NightPlan& plan) {
    if (path.empty() || !plan.started_in.is_absolute() || is_file(path) || is_folder(path) ||
        !is_within(path, plan.started_in))
        return;
    const fs::path here = absolute_path(path.lexically_relative(plan.started_in));
    if (is_file(here) || is_folder(here)) path = here;
}

int format_of(const json& head) {
    if (!head.contains("format")) throw UserError("this is not the journal of a nightly run");
    if (head["format"] != 1 && head["format"] != night_format)
        throw UserError(
            fmt::format("the run is stored in format {}, and this gauntlet reads formats up to {}",
                        head["format"].dump(), night_format));
    return head["format"];
}

void read_head(const json& head, Night& night) {
    restore(head.at("plan"), night.plan);
    head.at("is_merged").get_to(night.is_merged);
    head.at("refusals").get_to(night.refusals);
    const NightPlan& plan = night.plan;
    if (plan.shards < 1 || plan.shards > most_shards || plan.problems.empty() ||
        (!plan.budget.cases && !plan.budget.time))
        throw UserError("the plan is damaged");
    for (PlannedProblem& problem : night.plan.problems) {
        if (problem.key.empty() || problem.key.find_first_of("./") != std::string::npos)
            throw UserError("the plan is damaged");
        relocate(problem.folder, plan);
    }
}

NightStep read_step(const json& object, const NightPlan& plan, const fs::path& out) {
    NightStep step;
    restore(object, step);
    if (step.problem >= plan.problems.size()) throw UserError("the step belongs to no problem of the plan");
    for (const std::string& check : step.result.checks) parse_activity(check);

    for (Finding& finding : step.result.findings) {
        if (!finding.saved.empty()) finding.saved = (out / finding.saved).lexically_normal();
        relocate(finding.saved, plan);
        for (CommandWord& word : finding.replay) relocate(word.path, plan);
    }
    return step;
}

void read_line(const json& line, Night& night, const fs::path& out) {
    if (line.contains("log")) {
        const std::uint64_t previous = night.logs.empty() ? 0 : night.logs.back().shard;
        restore(line["log"], night.logs.emplace_back());
        const std::uint64_t shard = night.logs.back().shard;
        if (shard <= previous || shard > night.plan.shards)
            throw UserError("the shard is in the wrong place");
    } else if (night.logs.empty() || night.logs.back().ended) {
        throw UserError("the line belongs to no shard");
    } else if (line.contains("end")) {
        night.logs.back().ended = true;
    } else {
        night.logs.back().steps.push_back(read_step(line.at("step"), night.plan, out));
    }
}

}  // namespace

std::string step_line(const NightStep& step, const fs::path& out) {
    NightStep movable = step;
    for (Finding& finding : movable.result.findings) {
        if (is_within(finding.saved, out)) finding.saved = finding.saved.lexically_relative(out);
    }
    return line_of({{"step", stored(movable)}});
}

std::string end_line() {
    return line_of({{"end", true}});
}

std::string night_text(const Night& night, const fs::path& out) {
    std::string text = line_of({{"format", night_format},
                                {"plan", stored(night.plan)},
                                {"is_merged", night.is_merged},
                                {"refusals", night.refusals}});
    for (const ShardLog& log : night.logs) {
        text += line_of({{"log", stored(log)}});
        for (const NightStep& step : log.steps) text += step_line(step, out);
        if (log.ended) text += end_line();
    }
    return text;
}

Night parse_night(std::string_view text, const std::string& origin, const fs::path& out) {
    Night night;
    std::size_t number = 0;
    int format = 0;
    try {
        for (const std::string_view line : split_lines(text.substr(0, text.rfind('\n') + 1))) {
            json object = json::parse(line, nullptr, ++number > 1);
            if (number == 1) format = format_of(object);
            if (format == 1) upgrade_from_format_1(object);
            if (number == 1) read_head(object, night);
            if (number > 1) read_line(object, night, out);
        }
    } catch (const json::exception& error) {
        throw UserError(
            fmt::format("{}:{}: the line is damaged: {}", origin, number, shortened(error.what(), 200)));
    } catch (const UserError& error) {
        throw UserError(fmt::format("{}:{}: {}", origin, number, error.what()));
    }
    if (night.logs.empty()) throw UserError(origin + ": this is not the journal of a nightly run");
    return night;
}

}  // namespace gauntlet
