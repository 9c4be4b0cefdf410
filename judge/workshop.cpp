#include "judge/workshop.h"

#include "base/parallel.h"
#include "base/places.h"
#include "base/progress.h"
#include "runner/linux/containment.h"

namespace gauntlet {

Workshop::Workshop(Languages languages, std::size_t workers, std::vector<fs::path> hidden)
    : compiler_(std::move(languages)), hidden_(std::move(hidden)), benches_(workers) {
    hidden_.insert(hidden_.end(), {home_folder(), fs::current_path()});
    static std::once_flag warned;
    std::call_once(warned, [] {
        for (const std::string& gap : containment().gaps()) tell("gauntlet: warning: " + gap);
    });
}

Sandbox& Workshop::sandbox(std::size_t worker) {
    std::unique_ptr<Sandbox>& sandbox = benches_[worker].programs;
    if (!sandbox) sandbox = std::make_unique<Sandbox>(hidden_);
    return *sandbox;
}

Sandbox& Workshop::jury_sandbox(std::size_t worker) {
    std::unique_ptr<Sandbox>& sandbox = benches_[worker].jury;
    if (!sandbox) sandbox = std::make_unique<Sandbox>(hidden_);
    return *sandbox;
}

std::vector<Build> Workshop::build_all(const std::vector<BuildOrder>& orders) {
    std::vector<Build> builds(orders.size());
    parallel_for(orders.size(), workers(), [&](std::size_t index, std::size_t worker) {
        builds[index] = compiler_.build(orders[index].source, orders[index].variant, sandbox(worker));
    });
    return builds;
}

std::shared_lock<std::shared_mutex> Workshop::beside_others() {
    const std::lock_guard turn(turnstile_);
    return std::shared_lock(machine_);
}

std::unique_lock<std::shared_mutex> Workshop::alone() {
    const std::lock_guard turn(turnstile_);
    return std::unique_lock(machine_);
}

}  // namespace gauntlet
