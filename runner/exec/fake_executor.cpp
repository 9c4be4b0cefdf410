#include "runner/exec/fake_executor.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "base/text.h"

namespace gauntlet {

std::vector<std::int64_t> FakeExecutor::Call::numbers() const {
    std::vector<std::int64_t> all;
    std::string_view rest = job.input;
    for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest))
        std::from_chars(token.begin(), token.end(), all.emplace_back());
    return all;
}

Source FakeExecutor::add(const std::string& name, Body body, Family family) {
    const fs::path path = "/nowhere/" + name;
    programs_[path] = {std::move(body), family};
    return {name, path};
}

RunResult FakeExecutor::reporting(RunResult run, const std::string& cause, int line) {
    run.errors += fmt::format("submission.cpp:{}:1: runtime error: {}\n", line, cause);
    run.reported_undefined = true;
    return run;
}

Build FakeExecutor::build(std::size_t, const Source& source, Variant variant) {
    const auto& [body, family] = programs_.at(source.path);
    if (!body) return {.messages = "In function 'main':\n" + source.name + ":1:1: error: it is empty\n"};
    return {Executable{.source = source,
                       .command = {.words = {source.path, std::to_string(static_cast<int>(variant))}},
                       .family = family,
                       .variant = variant,
                       .built_name = "submission.cpp"}};
}

std::vector<RunResult> FakeExecutor::run(std::size_t worker, const Executable& executable,
                                         std::span<const Job> jobs, const Launch& launch) {
    const bool is_fresh =
        launch.isolation != Isolation::fast || mode(worker, executable) == LaunchMode::plain;
    std::vector<RunResult> results;
    for (const Job& job : jobs) {
        RunResult& result = results.emplace_back(
            programs_.at(executable.source.path).first({job, executable.variant, is_fresh}));
        const Seconds longest = launch.limits.time + launch.limits.overtime;
        if (result.cpu > longest) result = {.ending = Ending::out_of_time, .cpu = longest, .wall = longest};
        result.fresh = is_fresh || result.ending != Ending::exited;
        if (result.ending != Ending::exited) break;
    }
    return results;
}

Conversation FakeExecutor::converse(std::size_t, const Party&, const Party&, Isolation,
                                    const std::function<bool(const RunResult&)>&) {
    throw std::logic_error("interactive problems are tested with real processes");
}

LaunchMode FakeExecutor::mode(std::size_t, const Executable& executable) {
    const std::lock_guard lock(mutex_);
    return distrusted_.contains(executable.command.words) ? LaunchMode::plain : LaunchMode::snapshot;
}

void FakeExecutor::distrust(const Executable& executable) {
    const std::lock_guard lock(mutex_);
    distrusted_.insert(executable.command.words);
}

}  // namespace gauntlet
