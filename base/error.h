// The exceptions that reach main. A submission's failure is never one of them: it is a value.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gauntlet {

// Wrong usage, or a bad problem, spec or file.
struct UserError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The machine let us down: no disk space, no memory, a failed system call.
struct MachineError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A reference, generator, checker, validator or interactor failed.
struct JuryError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A position in a file, counted from 1. Columns count characters, not bytes.
struct Place {
    std::size_t line = 1;
    std::size_t column = 1;
};

Place place_of(std::string_view text, std::size_t offset);

// "ORIGIN:LINE:COLUMN: MESSAGE", then that line of `text` with a caret under the column.
std::string message_at(std::string_view origin, std::string_view text, Place place, std::string_view message);

// Throws a MachineError that says what was tried and what errno holds.
[[noreturn]] void throw_errno(std::string_view action);

}  // namespace gauntlet
