#include "nightly/night_format.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"

namespace nlohmann {

template <>
struct adl_serializer<gauntlet::Seconds> {
    static void to_json(json& to, gauntlet::Seconds time) { to = std::round(time.count() * 1e6) / 1e6; }
    static void from_json(const json& from, gauntlet::Seconds& time) {
        time = gauntlet::Seconds(from.get<double>());
    }
};

template <class Value>
struct adl_serializer<std::optional<Value>> {
    static void to_json(json& to, const std::optional<Value>& value) { to = value ? json(*value) : json(); }
    static void from_json(const json& from, std::optional<Value>& value) {
        value = from.is_null() ? std::nullopt : std::optional(from.get<Value>());
    }
};

template <>
struct adl_serializer<gauntlet::Verdict> {
    static void to_json(json& to, gauntlet::Verdict verdict) { to = name_of(verdict); }
    static void from_json(const json& from, gauntlet::Verdict& verdict) {
        using enum gauntlet::Verdict;
        const auto name = from.get<std::string>();
        verdict = name == name_of(je) ? je : name == name_of(differ) ? differ : gauntlet::parse_verdict(name);
    }
};

template <>
struct adl_serializer<gauntlet::Activity> {
    static void to_json(json& to, gauntlet::Activity activity) { to = name_of(activity); }
    static void from_json(const json& from, gauntlet::Activity& activity) {
        activity = gauntlet::parse_activity(from.get<std::string>());
    }
};

}  // namespace nlohmann

namespace gauntlet {

// The members' names are the stored keys: renaming one makes a new format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CommandWord, text, path, suffix)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Passage, before, marked, after, first_line, bytes, is_whole)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exhibit, label, passage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FindingRecord, program, verdict, check, declared, message, hint, location,
                                   notes, exhibits, input_bytes, saved, replay)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Score, check, verdict, declared, compared, slowest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rung, size, cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpeedRecord, cpu, note, growth, ladder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramRecord, name, expected, is_reference, scores, memory, speed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Complaint, standing, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemRecord, title, time_limit, memory_limit, size_name, cases, checks,
                                   programs, findings, complaints, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NightStep, problem, activity, counts, is_last, is_fatal, spent,
                                   first_number, numbers, trouble, result)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShardLog, shard, id, started)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlannedProblem, name, folder, fingerprint, key)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Budget, cases, time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NightPlan, seed, shards, budget, skipped, problems, build_options,
                                   started_in)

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

void read_head(const json& head, Night& night) {
    if (!head.contains("format")) throw UserError("this is not the journal of a nightly run");
    if (head["format"] != night_format)
        throw UserError(fmt::format("the run is stored in format {}, and this gauntlet reads format {}",
                                    head["format"].dump(), night_format));
    head.at("plan").get_to(night.plan);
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
    auto step = object.get<NightStep>();
    if (step.problem >= plan.problems.size()) throw UserError("the step belongs to no problem of the plan");
    for (const std::string& check : step.result.checks) parse_activity(check);
    for (const Complaint& complaint : step.result.complaints) {
        if (complaint.standing > Standing::broken) throw UserError("the step has an unknown standing");
    }
    for (FindingRecord& finding : step.result.findings) {
        if (!finding.saved.empty()) finding.saved = (out / finding.saved).lexically_normal();
        relocate(finding.saved, plan);
        for (CommandWord& word : finding.replay) relocate(word.path, plan);
    }
    return step;
}

void read_line(const json& line, Night& night, const fs::path& out) {
    if (line.contains("log")) {
        const std::uint64_t previous = night.logs.empty() ? 0 : night.logs.back().shard;
        const std::uint64_t shard = night.logs.emplace_back(line["log"].get<ShardLog>()).shard;
        if (shard <= previous || shard > night.plan.shards) throw UserError("the shard is out of place");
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
    NightStep stored = step;
    for (FindingRecord& finding : stored.result.findings) {
        if (is_within(finding.saved, out)) finding.saved = finding.saved.lexically_relative(out);
    }
    return line_of({{"step", stored}});
}

std::string end_line() {
    return line_of({{"end", true}});
}

std::string night_text(const Night& night, const fs::path& out) {
    std::string text = line_of({{"format", night_format},
                                {"plan", night.plan},
                                {"is_merged", night.is_merged},
                                {"refusals", night.refusals}});
    for (const ShardLog& log : night.logs) {
        text += line_of({{"log", log}});
        for (const NightStep& step : log.steps) text += step_line(step, out);
        if (log.ended) text += end_line();
    }
    return text;
}

Night parse_night(std::string_view text, const std::string& origin, const fs::path& out) {
    Night night;
    std::size_t number = 0;
    try {
        for (const std::string_view line : split_lines(text.substr(0, text.rfind('\n') + 1))) {
            if (++number == 1) {
                read_head(json::parse(line, nullptr, false), night);
            } else {
                read_line(json::parse(line), night, out);
            }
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
