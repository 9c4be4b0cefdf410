#include "base/progress.h"

#include <sys/ioctl.h>

#include <cstdlib>
#include <mutex>

#include "base/descriptor.h"
#include "base/text.h"
#include "base/units.h"

namespace gauntlet {
namespace {

constexpr Seconds terminal_interval{0.1};
constexpr Seconds log_interval{5};
constexpr std::string_view erase_line = "\r\x1b[K";

struct Display {
    std::mutex mutex;
    bool on = false;
    bool terminal = false;
    bool line_shown = false;
    Clock::time_point last_shown;

    void clear() {
        if (std::exchange(line_shown, false)) write_all(STDERR_FILENO, erase_line);
    }
} display;

std::size_t terminal_width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 8 ? size.ws_col : 80;
}

}  // namespace

void start_showing_progress() {
    const std::lock_guard lock(display.mutex);
    const char* kind = std::getenv("TERM");
    display.on = true;
    display.terminal = isatty(STDERR_FILENO) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
    display.last_shown = Clock::now();
}

void show_progress(std::string_view text) {
    const std::lock_guard lock(display.mutex);
    const Seconds interval = !display.terminal    ? log_interval
                             : display.line_shown ? terminal_interval
                                                  : Seconds(0);
    if (!display.on || since(display.last_shown) < interval) return;
    display.last_shown = Clock::now();
    display.line_shown = display.terminal;
    const std::string line = replaced(printable(text), "\n", " ");
    write_all(STDERR_FILENO, display.terminal
                                 ? std::string(erase_line) + shortened(line, terminal_width() - 4)
                                 : line + "\n");
}

void clear_progress() {
    const std::lock_guard lock(display.mutex);
    display.clear();
}

void tell(std::string_view text) {
    const std::lock_guard lock(display.mutex);
    if (!display.on) return;
    display.clear();
    write_all(STDERR_FILENO, printable(text) + "\n");
}

}  // namespace gauntlet
