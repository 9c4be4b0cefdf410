#include "runner/linux/warden/process_tree.h"

#include <cstdlib>
#include <string>

#include "runner/linux/warden/folder_entries.h"

namespace gauntlet::warden {
namespace {

std::string folder_of(int process) {
    return "/proc/" + std::to_string(process);
}

// Empty if the process has gone.
std::string contents(const std::string& path) {
    std::string text;
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file) read_all(file.get(), text);
    return text;
}

std::vector<std::int64_t> numbers_in(const char* text) {
    std::vector<std::int64_t> numbers;
    for (char* end = nullptr;; text = end) {
        const std::int64_t number = std::strtoll(text, &end, 10);
        if (end == text) return numbers;
        numbers.push_back(number);
    }
}

// The fields of a stat file, by their numbers in proc(5).
class Stat {
public:
    enum Field { parent = 4, user = 14, system, children_user, children_system, threads = 20, resident = 24 };

    explicit Stat(const std::string& folder) {
        const std::string text = contents(folder + "/stat");
        const std::size_t name_end = text.rfind(") ");
        if (name_end != std::string::npos) numbers_ = numbers_in(&text[name_end + 3]);
    }

    std::int64_t operator[](Field field) const {
        const std::size_t index = field - parent;
        return index < numbers_.size() ? numbers_[index] : 0;
    }

private:
    std::vector<std::int64_t> numbers_;
};

void add_children(int process, std::vector<int>& found) {
    static const bool kernel_lists_them = access("/proc/thread-self/children", R_OK) == 0;
    if (!kernel_lists_them) {
        for (const std::string& name : entry_names(AT_FDCWD, "/proc")) {
            const int other = std::atoi(name.c_str());
            if (other > 0 && Stat(folder_of(other))[Stat::parent] == process) found.push_back(other);
        }
        return;
    }
    const std::string tasks = folder_of(process) + "/task/";
    for (const std::string& task : entry_names(AT_FDCWD, tasks.c_str())) {
        for (const std::int64_t child : numbers_in(contents(tasks + task + "/children").c_str()))
            found.push_back(static_cast<int>(child));
    }
}

// A process whose first thread has exited shows its memory only under the others.
std::int64_t resident_pages_by_thread(int process) {
    const std::string tasks = folder_of(process) + "/task/";
    const std::vector<std::string> names = entry_names(AT_FDCWD, tasks.c_str());
    return names.empty() ? 0 : Stat(tasks + names.back())[Stat::resident];
}

}  // namespace

std::vector<int> descendants() {
    std::vector<int> found;
    add_children(getpid(), found);
    for (std::size_t next = 0; next < found.size(); ++next) add_children(found[next], found);
    return found;
}

Usage usage_of(const std::vector<int>& processes, std::map<int, double>* own_seconds) {
    const auto seconds_of = [](std::int64_t ticks) {
        return static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    };
    Usage usage;
    for (const int process : processes) {
        const Stat stat(folder_of(process));
        const double own = seconds_of(stat[Stat::user] + stat[Stat::system]);
        if (own_seconds != nullptr && own > 0) (*own_seconds)[process] = own;
        const bool headless = stat[Stat::resident] == 0 && stat[Stat::threads] > 1;
        usage.cpu_seconds += own + seconds_of(stat[Stat::children_user] + stat[Stat::children_system]);
        usage.resident +=
            (headless ? resident_pages_by_thread(process) : stat[Stat::resident]) * getpagesize();
        usage.tasks += static_cast<int>(stat[Stat::threads]);
    }
    return usage;
}

std::uint64_t proportional_memory(const std::vector<int>& processes) {
    std::uint64_t bytes = 0;
    for (const int process : processes) {
        const std::string text = contents(folder_of(process) + "/smaps_rollup");
        const std::size_t at = text.find("\nPss:");
        bytes += at == std::string::npos ? usage_of({process}).resident
                                         : std::strtoull(&text[at + 5], nullptr, 10) * 1024;
    }
    return bytes;
}

bool is_stopped(int process) {
    const std::string text = contents(folder_of(process) + "/stat");
    const std::size_t name_end = text.rfind(") ");
    return name_end != std::string::npos && text[name_end + 2] == 'T';
}

double queueing_seconds(int process) {
    const std::vector<std::int64_t> numbers = numbers_in(contents(folder_of(process) + "/schedstat").c_str());
    return numbers.size() < 2 ? 0 : static_cast<double>(numbers[1]) / 1e9;
}

}  // namespace gauntlet::warden
