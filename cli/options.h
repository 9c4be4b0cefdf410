// Every option of every command, as data: parsing and help both come from this table.
#pragma once

#include <string_view>
#include <vector>

namespace gauntlet {

struct Option {
    std::string_view name;
    std::string_view value;  // what it takes, as help shows it; empty for a switch
    std::string_view help;
    char letter = 0;
    bool repeatable = false;
};

const std::vector<Option>& all_options();
const Option& option_named(std::string_view name);

}  // namespace gauntlet
