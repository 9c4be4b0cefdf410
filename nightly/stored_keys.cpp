#include "nightly/stored_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"

namespace gauntlet {
namespace {

using nlohmann::json;

// Writes a value into `at`, or reads it from there, so that each type's keys are listed once.
struct Place {
    json& at;
    bool is_reading;

    template <class Value>
    void operator()(const char* key, Value& value) const {
        transfer(Place{is_reading ? at.at(key) : at[key], is_reading}, value);
    }
};

template <class Value>
requires std::is_arithmetic_v<Value> || std::same_as<Value, std::string> || std::same_as<Value, fs::path>
void transfer(Place place, Value& value) {
    if (place.is_reading) place.at.get_to(value);
    if (!place.is_reading) place.at = value;
}

void transfer(Place place, Seconds& time) {
    double seconds = std::round(time.count() * 1e6) / 1e6;
    transfer(place, seconds);
    time = Seconds(seconds);
}

template <class Value>
void transfer(Place place, std::optional<Value>& value) {
    if (place.is_reading && !place.at.is_null()) value.emplace();
    if (value) transfer(place, *value);
}

template <class Value>
void transfer(Place place, std::vector<Value>& values) {
    if (place.is_reading) values.resize(place.at.get_ref<json::array_t&>().size());
    if (!place.is_reading) place.at = json::array_t(values.size());
    for (std::size_t at = 0; at < values.size(); ++at)
        transfer(Place{place.at[at], place.is_reading}, values[at]);
}

template <class Value>
void transfer(Place place, std::map<std::string, Value>& values) {
    if (!place.is_reading) place.at = json::object();
    for (const auto& item : place.at.get_ref<json::object_t&>()) values[item.first];
    for (auto& [key, value] : values) place(key.c_str(), value);
}

// An enum is stored by name; the names are in its order.
template <class Enum>
void transfer_name(Place place, Enum& value, std::string_view what, const std::vector<std::string>& names) {
    std::string name = names[static_cast<int>(value)];
    transfer(place, name);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw UserError(fmt::format("'{}' is not {}", name, what));
    value = static_cast<Enum>(found - names.begin());
}

void transfer(Place place, Verdict& verdict) {
    transfer_name(place, verdict, "a verdict", {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "DIFFER"});
}

void transfer(Place place, Activity& activity) {
    transfer_name(place, activity, "an activity",
                  {"replay", "stress", "faults", "checked", "limits", "timing", "hack"});
}

void transfer(Place place, Weight& weight) {
    transfer_name(place, weight, "a weight", {"proven", "declared", "unconfirmed", "guess", "harmless"});
}

void transfer(Place place, Exhibit::Kind& kind) {
    transfer_name(place, kind, "an exhibit",
                  {"input", "expected", "got", "answer", "transcript", "stderr", "compiler"});
}

void transfer(Place place, Notice::Kind& kind) {
    transfer_name(
        place, kind, "a kind of notice",
        {"warning", "few_cases", "cannot_fail", "not_done", "unsure", "bad_problem", "invalid_input",
         "not_as_declared", "slowdown", "jury_fault", "machine_fault", "interrupted"});
}

void transfer(Place key, Notice& notice) {
    key("text", notice.text);
    key("kind", notice.kind);
    key("subject", notice.subject);
}

void transfer(Place place, Notices& notices) {
    std::vector<Notice> all(notices.begin(), notices.end());
    transfer(place, all);
    for (const Notice& notice : all) notices.add(notice.text, notice.kind, notice.subject);
}

void transfer(Place key, CommandWord& word) {
    key("text", word.text);
    key("path", word.path);
    key("suffix", word.suffix);
}

void transfer(Place key, Passage& passage) {
    key("before", passage.before);
    key("marked", passage.marked);
    key("after", passage.after);
    key("first_line", passage.first_line);
    key("bytes", passage.bytes);
    key("is_whole", passage.is_whole);
}

void transfer(Place key, Exhibit& exhibit) {
    key("kind", exhibit.kind);
    key("passage", exhibit.passage);
    key("programs", exhibit.programs);
}

void transfer(Place key, Finding& finding) {
    key("program", finding.program);
    key("verdict", finding.verdict);
    key("weight", finding.weight);
    key("flaky", finding.flaky);
    key("check", finding.check);
    key("origin", finding.origin);
    key("doubt", finding.doubt);
    key("message", finding.message);
    key("hint", finding.hint);
    key("location", finding.location);
    key("notes", finding.notes);
    key("exhibits", finding.exhibits);
    key("guess", finding.guess);
    key("pattern", finding.pattern);
    key("input_bytes", finding.input_bytes);
    key("tokens", finding.tokens);
    key("tokens_before", finding.tokens_before);
    key("saved", finding.saved);
    key("replay", finding.replay);
}

void transfer(Place key, Score& score) {
    key("verdict", score.verdict);
    key("declared", score.declared);
    key("compared", score.compared);
    key("test_cases", score.test_cases);
    key("is_exhaustive", score.is_exhaustive);
    key("slowest", score.cpu);
}

void transfer(Place key, Rung& rung) {
    key("size", rung.size);
    key("cpu", rung.cpu);
}

void transfer(Place key, Speed& speed) {
    std::string growth = speed.growth ? speed.growth->text() : "";
    key("runs", speed.runs);
    key("cpu", speed.cpu);
    key("note", speed.comparison);
    key("growth", growth);
    key("ladder", speed.ladder);
    if (!growth.empty()) speed.growth = {.name = growth};
}

void transfer(Place key, ProgramResult& program) {
    key("name", program.name);
    key("expected", program.expected);
    key("is_reference", program.is_reference);
    key("scores", program.scores);
    key("memory", program.memory);
    key("speed", program.speed);
}

void transfer(Place key, ProblemResult& result) {
    key("title", result.title);
    key("time_limit", result.limits.time);
    key("memory_limit", result.limits.memory);
    key("size_name", result.size_name);
    key("cases", result.cases);
    key("checks", result.checks);
    key("programs", result.programs);
    key("findings", result.findings);
    key("notices", result.notices);
}

void transfer(Place key, NightStep& step) {
    key("problem", step.problem);
    key("activity", step.activity);
    key("counts", step.counts);
    key("is_last", step.is_last);
    key("is_fatal", step.is_fatal);
    key("spent", step.spent);
    key("first_number", step.first_number);
    key("numbers", step.numbers);
    key("trouble", step.trouble);
    key("result", step.result);
}

void transfer(Place key, ShardLog& log) {
    key("shard", log.shard);
    key("id", log.id);
    key("started", log.started);
}

void transfer(Place key, PlannedProblem& problem) {
    key("name", problem.name);
    key("folder", problem.folder);
    key("fingerprint", problem.fingerprint);
    key("data_fingerprint", problem.data_fingerprint);
    key("key", problem.key);
}

void transfer(Place key, Budget& budget) {
    key("cases", budget.cases);
    key("time", budget.time);
}

void transfer(Place key, NightPlan& plan) {
    std::vector<Activity> skipped(plan.skipped.begin(), plan.skipped.end());
    key("seed", plan.seed);
    key("shards", plan.shards);
    key("budget", plan.budget);
    key("skipped", skipped);
    key("problems", plan.problems);
    key("build_options", plan.build_options);
    key("started_in", plan.started_in);
    plan.skipped.insert(skipped.begin(), skipped.end());
}

template <class Value>
json written(Value value) {
    json object;
    transfer(Place{object, false}, value);
    return object;
}

template <class Value>
void read_into(json object, Value& value) {
    transfer(Place{object, true}, value);
}

}  // namespace

json stored(const NightPlan& plan) {
    return written(plan);
}
json stored(const ShardLog& log) {
    return written(ShardLog{log.shard, log.id, log.started});
}
json stored(const NightStep& step) {
    return written(step);
}
void restore(const json& from, NightPlan& plan) {
    read_into(from, plan);
}
void restore(const json& from, ShardLog& log) {
    read_into(from, log);
}
void restore(const json& from, NightStep& step) {
    read_into(from, step);
}

}  // namespace gauntlet
