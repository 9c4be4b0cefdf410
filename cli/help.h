// Help, written from the tables of commands and options.
#pragma once

#include <string>

#include "cli/commands.h"

namespace gauntlet {

std::string version_text();
std::string manual_page();  // in roff
std::string general_help();
std::string command_help(const CommandInfo& command);

}  // namespace gauntlet
