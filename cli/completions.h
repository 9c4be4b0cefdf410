// Shell completions, written from the tables of commands and options.
#pragma once

#include <string>

namespace gauntlet {

// For bash, zsh or fish; a UserError for any other.
std::string completions(const std::string& shell);

}  // namespace gauntlet
