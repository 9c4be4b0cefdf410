// Reading a text as an input of a spec, which also validates it.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "base/error.h"
#include "generators/input.h"

namespace gauntlet {

struct ReadError {
    Place place;          // in the input
    std::string message;  // names the field and the broken rule
};

// Any white space will do, unless `strict` demands the exact layout. `require program` is left to the caller.
std::variant<Input, ReadError> read_input(const InputSpec& spec, std::string_view text, bool strict = false);

}  // namespace gauntlet
