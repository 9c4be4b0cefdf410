// The files that --html, --junit and the like name. Nothing that the user wrote there is lost: another file
// is refused, and a report that differs from what gauntlet last wrote there is first copied to FILE.bak.
#pragma once

#include <span>

#include "cli/arguments.h"
#include "findings/outcome.h"

namespace gauntlet {

std::vector<std::string> report_files(const Arguments& arguments);  // as typed
bool is_standard_output(const std::string& typed);

// Before the command line is even parsed, so that no earlier report outlives a run that fails.
void remove_old_reports(std::span<const std::string> words);

// Refuses a report that could not be written, or that would replace any other file than an earlier report.
void check_report_files(const Arguments& arguments);

// One that goes to standard output comes last. One that cannot be written becomes a notice of the outcome.
void write_reports(Outcome& outcome, const Arguments& arguments);

}  // namespace gauntlet
