// Shows a result or an error, and turns it into the exit status.
#pragma once

#include "cli/commands.h"
#include "findings/outcome.h"

namespace gauntlet {

// False if the result goes to another program.
bool is_shown_as_text(const Arguments& arguments);

// Writes the files, prints the result in the form that --json chooses, and returns the exit status.
// `printed` is on the screen already.
Status show(Outcome outcome, const Arguments& arguments, const std::string& printed = "");

// Tells of the exception that has ended a command, and returns the exit status.
Status show_error(const std::exception& error, bool as_json);

// On standard error, for commands that have no Outcome.
void warn_of(const Notices& notices);

}  // namespace gauntlet
