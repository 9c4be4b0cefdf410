// A scratch folder with a warden: the place where one thread runs programs, one at a time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.h"
#include "runner/exec/run.h"
#include "runner/linux/containment.h"
#include "runner/linux/streams.h"
#include "runner/linux/trace_file.h"

namespace gauntlet {

class Sandbox {
public:
    // Programs cannot read `hidden`, even where it lies among the system's folders.
    explicit Sandbox(std::vector<fs::path> hidden = {});
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    // Programs start in this folder. What they leave stays until clear().
    const fs::path& folder() const { return folder_; }
    const std::vector<fs::path>& hidden() const { return hidden_; }
    void clear();
    std::uint64_t bytes_held() const;
    void put(const std::string& name, std::string_view bytes);
    // Nothing unless a regular file of that name is there.
    std::optional<std::string> get(const std::string& name, std::size_t limit) const;

    // Puts the job's files here, and returns its arguments with their paths filled in.
    std::vector<std::string> put_files(const Job& job);
    std::map<std::string, std::string> wanted_files(const Job& job, std::size_t limit) const;

    // Later runs stay on that core; -1 lets them roam again.
    void pin(int core) { core_ = core; }

    // Runs a fresh process to its end. Throws Interrupted on Ctrl-C.
    RunResult run(const Command& command, const Job& job, const Limits& limits);

    // The steps of run(), for callers that bring their own streams. start() returns the process id.
    int start(const Command& command, const std::vector<std::string>& arguments,
              const std::vector<int>& streams, const Limits& limits, Seconds wall);
    int ended_descriptor() const { return socket_.get(); }  // readable once finish() would not wait
    void stop();
    RunResult finish();

private:
    void start_warden();
    void put_copies(const fs::path& from);
    int ruleset_for(const Command& command);

    std::vector<fs::path> hidden_;
    fs::path folder_;
    Descriptor folder_descriptor_;
    Descriptor socket_;
    int warden_ = 0;
    int core_ = -1;
    bool running_ = false;
    std::string program_;
    std::map<std::string, FileRules> rulesets_;
    InputFiles inputs_;
    std::unique_ptr<TraceFile> trace_;
};

}  // namespace gauntlet
