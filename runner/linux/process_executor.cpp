#include "runner/linux/process_executor.h"

#include <sched.h>

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <span>

#include "base/places.h"
#include "base/progress.h"
#include "runner/build/lines_run.h"
#include "runner/linux/containment.h"
#include "runner/linux/conversation.h"
#include "runner/linux/fast/fast_conversation.h"
#include "runner/linux/launcher.h"

namespace gauntlet {
namespace {

// Lets many runs share the machine, or one have it alone.
class MachineLock {
public:
    using Hold = std::pair<std::shared_lock<std::shared_mutex>, std::unique_lock<std::shared_mutex>>;

    Hold hold(Isolation isolation) {
        const std::lock_guard turn(queue_);
        Hold held;
        if (isolation < Isolation::alone) held.first = std::shared_lock(machine_);
        if (isolation >= Isolation::alone) held.second = std::unique_lock(machine_);
        return held;
    }

private:
    std::shared_mutex machine_;
    std::mutex queue_;  // without it, a stream of shared holders would starve one that wants to be alone
};

class ProcessExecutor : public Executor {
public:
    ProcessExecutor(Languages languages, std::size_t workers, LaunchMode mode, std::vector<fs::path> hidden)
        : Executor(std::move(languages)), mode_(mode), hidden_(std::move(hidden)), places_(workers) {}

    std::size_t workers() const override { return places_.size(); }

    Build build(std::size_t worker, const Source& source, Variant variant) override {
        const auto hold = machine_.hold(Isolation::fresh);
        return compiler().build(source, variant, sandbox(worker, Isolation::fresh));
    }

    bool has_variants(const Source& source) const override { return compiler().has_checked_build(source); }

    std::vector<RunResult> run(std::size_t worker, const Executable& executable, std::span<const Job> jobs,
                               const Launch& launch) override {
        // A batch is sized for quick runs. If they turn out slow, the caller gets the chance to think again.
        constexpr Seconds longest_batch{0.25};
        const bool uses_files = !launch.files.input.empty() || !launch.files.output.empty();
        Launcher* fast =
            launch.isolation == Isolation::fast && !uses_files ? launcher(worker, executable) : nullptr;
        std::vector<RunResult> results;
        results.reserve(jobs.size());
        for (const Clock::time_point start = Clock::now(); results.size() < jobs.size();) {
            const auto hold = machine_.hold(launch.isolation);
            Sandbox& place = sandbox(worker, launch.isolation);
            if (fast != nullptr) fast->run(jobs.subspan(results.size()), launch.limits, results);
            if (fast == nullptr)
                results.push_back(PlainLauncher(executable, place, launch.files)
                                      .run_one(jobs[results.size()], launch.limits));
            if (results.back().ending != Ending::exited || since(start) > longest_batch) break;
        }
        return results;
    }

    Conversation converse(std::size_t worker, const Party& solution, const Party& interactor,
                          Isolation isolation,
                          const std::function<bool(const RunResult&)>& is_content) override {
        const auto hold = machine_.hold(isolation);
        const auto converse_fresh = [&] {
            std::unique_ptr<Sandbox>& other = places_[worker].for_interactors;
            if (!other) other = std::make_unique<Sandbox>(hidden_);
            const auto speaker = [](const Party& party, Sandbox& place) {
                place.clear();
                return Speaker{place, party.executable.command, place.put_files(party.job), party.limits};
            };
            Conversation talk = gauntlet::converse(speaker(solution, sandbox(worker, isolation)),
                                                   speaker(interactor, *other), is_content);
            talk.interactor.files = other->wanted_files(interactor.job, interactor.limits.output);
            return talk;
        };
        if (isolation != Isolation::fast || is_distrusted(solution.executable)) return converse_fresh();
        // A problem has one interactor.
        return places_[worker]
            .conversations
            .try_emplace(solution.executable.command.words, solution.executable, interactor.executable, mode_,
                         compiler().cache(), sandbox(worker, isolation))
            .first->second.run(solution, interactor, is_content, converse_fresh);
    }

    std::vector<CompilerWarning> warnings(std::size_t worker, const Source& source) override {
        return compiler_warnings(compiler(), source, sandbox(worker, Isolation::fresh));
    }

    std::set<std::size_t> lines_run(std::size_t worker, const Source& source, const Job& job,
                                    const Launch& launch) override {
        return gauntlet::lines_run(compiler(), source, job, launch.limits, sandbox(worker, Isolation::fresh),
                                   launch.files);
    }

    LaunchMode mode(std::size_t worker, const Executable& executable) override {
        const auto& conversations = places_[worker].conversations;
        if (const auto own = conversations.find(executable.command.words);
            own != conversations.end() && !is_distrusted(executable))
            return own->second.mode();
        const Launcher* fast = launcher(worker, executable);
        return fast != nullptr ? fast->mode() : LaunchMode::plain;
    }

    void distrust(const Executable& executable) override {
        const std::lock_guard lock(mutex_);
        distrusted_.insert(executable.command.words);
    }

    void release(std::size_t worker, const Executable& executable) override {
        places_[worker].launchers.erase(executable.command.words);
        places_[worker].conversations.erase(executable.command.words);
    }

private:
    using Words = std::vector<std::string>;

    // A launcher refers to its executable, and may outlive the caller's copy.
    struct Launched {
        Executable executable;
        std::unique_ptr<Launcher> launcher;
    };

    struct Place {
        std::unique_ptr<Sandbox> for_programs;
        std::unique_ptr<Sandbox> for_interactors;
        std::map<Words, Launched> launchers;
        std::map<Words, fast::FastConversation> conversations;  // by solution
    };

    Sandbox& sandbox(std::size_t worker, Isolation isolation) {
        std::unique_ptr<Sandbox>& own = places_[worker].for_programs;
        if (!own) own = std::make_unique<Sandbox>(hidden_);
        own->pin(isolation == Isolation::timed ? timing_core_ : -1);
        return *own;
    }

    bool is_distrusted(const Executable& executable) {
        const std::lock_guard lock(mutex_);
        return distrusted_.contains(executable.command.words);
    }

    // Null if its runs must be fresh.
    Launcher* launcher(std::size_t worker, const Executable& executable) {
        if (is_distrusted(executable)) return nullptr;
        Launched& own = places_[worker].launchers[executable.command.words];
        if (!own.launcher) {
            own.executable = executable;
            own.launcher = make_launcher(own.executable, mode_, compiler(), sandbox(worker, Isolation::fast));
        }
        return own.launcher.get();
    }

    LaunchMode mode_;
    std::vector<fs::path> hidden_;
    std::vector<Place> places_;
    int timing_core_ = sched_getcpu();
    MachineLock machine_;
    std::mutex mutex_;
    std::set<Words> distrusted_;
};

}  // namespace

std::unique_ptr<Executor> make_process_executor(Languages languages, std::size_t workers, LaunchMode mode,
                                                std::vector<fs::path> hidden) {
    static std::once_flag warned;
    std::call_once(warned, [] {
        for (const std::string& gap : containment().gaps()) tell("gauntlet: warning: " + gap);
    });
    hidden.insert(hidden.end(), {home_folder(), fs::current_path()});
    return std::make_unique<ProcessExecutor>(std::move(languages), workers, mode, std::move(hidden));
}

}  // namespace gauntlet
