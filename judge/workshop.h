// The machine's side of a command: the compiler, and the sandboxes of each worker.
#pragma once

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "runner/build/compiler.h"

namespace gauntlet {

struct BuildOrder {
    Source source;
    Variant variant = Variant::plain;
};

class Workshop {
public:
    // No program may read `hidden`, nor the home folder or the current one.
    Workshop(Languages languages, std::size_t workers, std::vector<fs::path> hidden);

    std::size_t workers() const { return benches_.size(); }
    const Compiler& compiler() const { return compiler_; }

    // Each is for that worker's thread alone. The second is for checkers and interactors.
    Sandbox& sandbox(std::size_t worker);
    Sandbox& jury_sandbox(std::size_t worker);

    // On all workers, which must be idle.
    std::vector<Build> build_all(const std::vector<BuildOrder>& orders);

    // Every run holds one of these, so that a run near the time limit can have the machine to itself.
    std::shared_lock<std::shared_mutex> beside_others();
    std::unique_lock<std::shared_mutex> alone();

private:
    struct Bench {
        std::unique_ptr<Sandbox> programs;
        std::unique_ptr<Sandbox> jury;
    };

    Compiler compiler_;
    std::vector<fs::path> hidden_;
    std::vector<Bench> benches_;
    std::shared_mutex machine_;
    std::mutex turnstile_;  // without it, a stream of shared holders would starve one who wants to be alone
};

}  // namespace gauntlet
