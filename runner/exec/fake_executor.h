// An Executor for tests: its programs are functions, and it starts no process.
#pragma once

#include <csignal>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "runner/exec/executor.h"

namespace gauntlet {

class FakeExecutor : public Executor {
public:
    struct Call {
        const Job& job;
        Variant variant = Variant::plain;
        bool is_fresh = true;

        std::vector<std::int64_t> numbers() const;  // of the input
    };
    using Body = std::function<RunResult(const Call&)>;

    explicit FakeExecutor(std::size_t workers = 2) : Executor(Languages()), workers_(workers) {}

    // A program without a body does not compile. A run that says it took longer than its limit is stopped
    // there.
    Source add(const std::string& name, Body body, Family family = Family::c);

    static RunResult printing(std::string output) { return {.output = std::move(output)}; }
    static RunResult printing(std::int64_t number) { return printing(std::to_string(number) + "\n"); }
    static RunResult crashing() { return {.ending = Ending::signalled, .status = SIGSEGV}; }
    static RunResult taking(Seconds time) { return {.cpu = time, .wall = time}; }

    // As a checked build does when it meets undefined arithmetic on that line and goes on.
    static RunResult reporting(RunResult run, const std::string& cause, int line);

    std::size_t workers() const override { return workers_; }
    Build build(std::size_t worker, const Source& source, Variant variant) override;
    bool has_variants(const Source& source) const override {
        return programs_.at(source.path).second == Family::c;
    }
    std::vector<RunResult> run(std::size_t worker, const Executable& executable, std::span<const Job> jobs,
                               const Launch& launch) override;
    Conversation converse(std::size_t, const Party&, const Party&, Isolation,
                          const std::function<bool(const RunResult&)>&) override;
    LaunchMode mode(std::size_t worker, const Executable& executable) override;
    void distrust(const Executable& executable) override;

private:
    std::size_t workers_;
    std::map<fs::path, std::pair<Body, Family>> programs_;
    std::mutex mutex_;
    std::set<std::vector<std::string>> distrusted_;
};

}  // namespace gauntlet
