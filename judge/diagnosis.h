// From what a sanitizer or a runtime printed to a file, a line and a cause.
#pragma once

#include <string>

#include "runner/build/executable.h"

namespace gauntlet {

// How much more time a checked build gets.
constexpr double checked_slowdown = 10;

struct Diagnosis {
    std::string cause;  // empty if there is nothing to say
    fs::path file;      // empty if the place is not known
    std::size_t line = 0;
    std::string code;  // that line

    std::string location() const;  // "file:line", with the whole path
    std::string text() const;      // "signed integer overflow at sol.cpp:9  (sum += a[i];)"
};

Diagnosis diagnose(const Executable& program, const std::string& errors);

bool has_sanitizer_report(std::string_view errors);

// Whether a checked run only met the limits, which says nothing about the plain build.
bool is_out_of_room(const RunResult& checked);

}  // namespace gauntlet
