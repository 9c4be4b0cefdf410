// Where results go: to standard output, and to the files that --html, --junit and the like name.
#pragma once

#include <map>
#include <string>

#include "cli/commands.h"
#include "nightly/outcomes.h"
#include "report/json.h"
#include "report/terminal.h"
#include "report/timing.h"
#include "report/tour.h"
#include "report/writers.h"

namespace gauntlet {

// Texts for files, by the option that names the file.
using Documents = std::map<std::string, std::string>;

OptionGroup report_options();

// So that a long run does not end in a report that cannot be written.
void check_report_files(const Arguments& arguments);

bool is_standard_output_taken(const Arguments& arguments);  // by a report

// Writes the files that the options name: from `own` if it has the text, and else from the record. One that
// cannot be written is told of, and makes the standing `broken`.
Standing write_report_files(const Record& record, const Arguments& arguments, const Documents& own = {});

// In the form that --json chooses.
template <class Result>
void print_result(const Result& result, const Arguments& arguments) {
    if (is_standard_output_taken(arguments)) return;
    print(arguments.has("json") ? json_text(result) : terminal_text(result, Style::of_standard_output()));
}

// Prints a command's result, writes its files, and returns its standing.
template <class Outcome>
Standing show(const Outcome& outcome, const Arguments& arguments, const Documents& own = {}) {
    print_result(outcome, arguments);
    return worse(outcome.standing, write_report_files(record_of(outcome), arguments, own));
}

Standing show(const Record& record, const Arguments& arguments);

}  // namespace gauntlet
