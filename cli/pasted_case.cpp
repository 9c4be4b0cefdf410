#include "cli/pasted_case.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/setup.h"
#include "problem/formats/editor_tests.h"
#include "problem/test_writing.h"

namespace gauntlet {
namespace {

std::string pasted_text() {
    const bool is_typed = isatty(STDIN_FILENO) != 0;
    if (is_typed) tell("Paste the input, then press Ctrl-D on a new line.");
    std::string text;
    for (ssize_t count = -1; count != 0;) {
        pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}};
        poll(sources, std::size(sources), -1);
        throw_if_interrupted();
        char block[1 << 16];
        count = read(STDIN_FILENO, block, sizeof block);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            throw UserError("--case -: standard input cannot be read");
        if (count > 0) text.append(block, count);
    }
    constexpr std::size_t longest_typed_line = 4095;
    if (is_typed && std::ranges::any_of(split_lines(text), [](std::string_view line) {
            return line.size() >= longest_typed_line;
        }))
        throw UserError("--case -: the terminal cuts lines after 4,095 characters; put this input in a file");
    if (trimmed(text).empty()) throw UserError("--case -: nothing was pasted");
    return text;
}

}  // namespace

void take_pasted_case(Arguments& arguments) {
    std::vector<std::string> cases = arguments.values("case");
    const auto pasted = std::ranges::find(cases, "-");
    if (pasted == cases.end()) return;
    if (std::ranges::count(cases, "-") > 1) throw UserError("--case - is given twice");
    *pasted = display_path(copied_test(copies_folder_from(arguments), "pasted", pasted_text()).input);
    arguments.set("case", cases);
}

}  // namespace gauntlet
