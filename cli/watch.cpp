// Files are polled, since inotify sees nothing on a network drive or on Windows's drives under WSL, and
// cannot watch a path whose folder does not exist yet.
#include "cli/watch.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/dependencies.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/progress.h"
#include "cli/output.h"
#include "cli/report_files.h"
#include "cli/setup.h"
#include "problem/formats/submissions.h"
#include "problem/test_names.h"
#include "report/style.h"

namespace gauntlet {
namespace {

// Whether a new file of this name could change a run. A swap file or a.out cannot.
bool may_matter(const fs::path& path, const Languages& languages) {
    const std::string name = path.filename();
    if (path.extension() == ".prob") return true;
    if (name.starts_with('.') || name.starts_with("__") || name.ends_with('~')) return false;
    std::error_code ignored;
    return is_named_as_source(path, languages) || is_named_as_input(path) || fs::is_directory(path, ignored);
}

// Waits for the first change that lasts, and then drops the work at hand. An editor may take a file away
// for a moment, or save in several steps.
class Lookout {
public:
    explicit Lookout(const Dependencies& dependencies)
        : dependencies_(dependencies), thread_([this] { look(); }) {}

    // Until a change, whose path it returns, or until Ctrl-C.
    fs::path wait() {
        thread_.join();
        return changed_;
    }

    // A change that has not yet lasted counts too, and there will be a new run even if it is undone.
    bool is_out_of_date() {
        if (!has_changed_ && !dependencies_.changes().empty()) has_changed_ = true;
        return has_changed_;
    }

private:
    void look() {
        constexpr Seconds shortest_pause{0.03};
        constexpr Seconds longest_pause{0.2};
        constexpr int pause_to_look = 100;  // so that thousands of tests cost little CPU time
        for (Dependencies::States before; !interrupted();) {
            const Clock::time_point start = Clock::now();
            const Dependencies::States now = dependencies_.changes();
            if (now == before && (!now.empty() || has_changed_)) {
                // A file says more than the listing of its folder, which comes before it.
                changed_ = now.empty() ? fs::path(".") : now.rbegin()->first;
                has_changed_ = true;
                return drop_work();
            }
            before = now;
            std::this_thread::sleep_for(std::clamp<Seconds>(pause_to_look * since(start), shortest_pause,
                                                            now.empty() ? longest_pause : shortest_pause));
        }
    }

    const Dependencies& dependencies_;
    std::atomic<bool> has_changed_ = false;
    fs::path changed_;
    std::jthread thread_;
};

// No save can fix these.
void refuse_bad_values(const Arguments& arguments) {
    stress_options_from(arguments);
    build_options_from(arguments);
    jobs_from(arguments);
    arguments.parsed("time-limit", parse_time_limit);
    for (const char* size : {"memory-limit", "output-limit", "stack-limit"})
        arguments.parsed(size, parse_bytes);
}

Languages known_languages(const Arguments& arguments) {
    try {
        return languages_from(arguments);
    } catch (const UserError&) {
        return {};  // the run tells of it
    }
}

}  // namespace

Status watch(const Arguments& arguments, const WatchedRun& run) {
    refuse_bad_values(arguments);
    const fs::path here = fs::current_path();
    const std::vector<fs::path> own_folders = {cache_folder(), out_folder_from(arguments) / "findings",
                                               copies_folder_from(arguments)};
    for (;;) {
        remove_old_reports(arguments.as_typed());
        const Languages languages = known_languages(arguments);
        const Dependencies dependencies([&](const fs::path& path) { return may_matter(path, languages); });
        for (const fs::path& folder : own_folders) Dependencies::ignore(folder);
        Lookout lookout(dependencies);
        try {
            run([&] { return lookout.is_out_of_date(); });
        } catch (const Interrupted&) {
            // By a change, or by Ctrl-C.
        } catch (const std::exception& error) {
            if (!lookout.is_out_of_date()) show_error(error, arguments.has("json"));
        }
        if (!interrupted() && !lookout.is_out_of_date())
            tell("Waiting for a file to change. Press Ctrl-C to stop.");
        const fs::path changed = lookout.wait();
        resume_work();
        clear_progress();
        if (interrupted()) return Status::interrupted;
        const bool has_screen = !arguments.has("json") && Style::of_standard_output().height &&
                                environment_variable("TERM") != "dumb";
        if (has_screen) print("\x1b[H\x1b[2J");
        const std::string name = is_within(changed, here) ? changed.lexically_relative(here) : changed;
        tell(fmt::format("{}{} has changed", has_screen ? "" : "\n", name == "." ? "the folder" : name));
    }
}

}  // namespace gauntlet
