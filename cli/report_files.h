// --html, --junit and --markdown, for every command that has them.
#pragma once

#include "cli/commands.h"
#include "nightly/outcomes.h"

namespace gauntlet {

OptionGroup report_options();

// So that a long run does not end in a report that cannot be written.
void check_report_files(const Arguments& arguments);

// A file that cannot be written is told of, and makes the result `broken` in place of `passed`.
Standing write_report_files(const Record& record, const Arguments& arguments,
                            const std::string& own_markdown = "");

bool wants_report_files(const Arguments& arguments);

// For the result of stress, judge or time. Returns its standing. `own_markdown` replaces the common report.
template <class Outcome>
Standing with_report_files(const Outcome& outcome, const Arguments& arguments,
                           const std::string& own_markdown = "") {
    if (!wants_report_files(arguments)) return outcome.standing;
    return worse(outcome.standing, write_report_files(record_of(outcome), arguments, own_markdown));
}

// Prints the record in the form that --json chooses, writes the files, and returns its standing.
Standing show(const Record& record, const Arguments& arguments);

}  // namespace gauntlet
