#include "cli/output.h"

#include <algorithm>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/report_files.h"
#include "report/json/json.h"
#include "report/writers.h"

namespace gauntlet {

bool is_shown_as_text(const Arguments& arguments) {
    // Printing early could end the process before the files are written, if a pipe's reader has gone.
    const bool must_wait = isatty(STDOUT_FILENO) == 0 && !arguments.has("watch");
    return !arguments.has("json") &&
           std::ranges::none_of(report_files(arguments), [&](const std::string& typed) {
               return must_wait || is_standard_output(typed);
           });
}

Status show_error(const std::exception& error, bool as_json) {
    const bool is_of_jury = dynamic_cast<const JuryError*>(&error) != nullptr;
    const std::string message = (is_of_jury ? "JE: " : "") + std::string(error.what());
    tell("gauntlet: " + std::string(trimmed(message)));
    if (as_json) write_all(STDOUT_FILENO, json_error(message));
    if (dynamic_cast<const Interrupted*>(&error) != nullptr) return Status::interrupted;
    return dynamic_cast<const UserError*>(&error) != nullptr ? Status::inconclusive : Status::broken;
}

// The files come first, since printing ends the process if the reader has gone.
Status show(Outcome outcome, const Arguments& arguments, const std::string& printed) {
    write_reports(outcome, arguments);
    if (std::ranges::any_of(report_files(arguments), is_standard_output)) return outcome.status();
    const std::string text =
        arguments.has("json") ? json_text(outcome) : terminal_text(outcome, Style::of_standard_output());
    print(text.starts_with(printed) ? text.substr(printed.size()) : "\n" + text);
    return outcome.status();
}

void warn_of(const Notices& notices) {
    for (const Notice& notice : notices) tell("gauntlet: warning: " + notice.text);
}

}  // namespace gauntlet
