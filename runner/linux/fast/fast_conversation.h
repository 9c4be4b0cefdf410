// Interactive runs between two snapshot servers, joined by two pipes with nothing in between.
//
// Without the relay there is no transcript, and no telling who failed first. So servers only vouch for a
// conversation that both sides end well, and any other is held again in fresh processes. The rules of
// fast_launcher.h hold otherwise, but the only fall is to fresh processes.
#pragma once

#include <functional>
#include <memory>

#include "runner/exec/executor.h"
#include "runner/linux/fast/account.h"
#include "runner/linux/fast/server_commands.h"
#include "runner/linux/fast/snapshot_server.h"

namespace gauntlet::fast {

class FastConversation {
public:
    using IsContent = std::function<bool(const RunResult&)>;

    // May link, in `sandbox`.
    FastConversation(const Executable& solution, const Executable& interactor, LaunchMode mode,
                     const BuildCache& cache, Sandbox& sandbox);

    Conversation run(const Party& solution, const Party& interactor, const IsContent& is_content,
                     const std::function<Conversation()>& converse_fresh);
    LaunchMode mode() const { return solution_.server ? LaunchMode::snapshot : LaunchMode::plain; }

private:
    struct Side {
        Account account;
        std::unique_ptr<SnapshotServer> server;  // both sides have one, or neither
    };
    struct Attempt {
        Setback setback;
        Conversation talk;  // unless there was a setback
    };

    std::optional<Attempt> attempt(const Party& solution, const Party& interactor,
                                   const IsContent& is_content);
    void fall();

    Side solution_;
    Side interactor_;
};

}  // namespace gauntlet::fast
