// From what a sanitizer or a runtime printed to a file, a line and a cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/build/executable.h"

namespace gauntlet {

struct Diagnosis {
    std::string cause;  // empty if there is nothing to say
    fs::path file;      // empty if the place is not known
    std::size_t line = 0;
    std::string code;  // that line

    std::string kind() const;  // the cause without its values and types
    // Takes the code from the file.
    static Diagnosis at(std::string cause, const fs::path& file, std::size_t line);

    std::string place() const;     // "sol.cpp:9  (sum += a[i];)"
    std::string location() const;  // "file:line", with the whole path
    std::string text() const;      // "signed integer overflow at sol.cpp:9  (sum += a[i];)"
};

// One for each report of a sanitizer, in order; or else one for the crash, if its cause can be told.
std::vector<Diagnosis> diagnose(const Executable& program, const std::string& errors);

// Whether a checked run only met the limits, which says nothing about the plain build.
bool is_out_of_room(const RunResult& checked);

}  // namespace gauntlet
