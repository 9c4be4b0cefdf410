// What the tests of the spec language share.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/text.h"
#include "generators/read.h"

namespace gauntlet::spec_tests {

inline InputSpec spec_of(std::string_view text) {
    return InputSpec::parse(std::string(text), "spec");
}

// One a line in data/specs.txt; together they use every form.
inline std::vector<std::string> sample_specs() {
    const std::string text = read_file(GAUNTLET_SOURCE_DIR "/generators/data/specs.txt");
    const std::vector<std::string_view> lines = split_lines(text);
    return {lines.begin(), lines.end()};
}

// "valid", or "LINE:COLUMN: MESSAGE".
inline std::string verdict(const InputSpec& spec, std::string_view text, bool strict = false) {
    const auto result = read_input(spec, text, strict);
    const auto* error = std::get_if<ReadError>(&result);
    if (error == nullptr) return "valid";
    return std::to_string(error->place.line) + ":" + std::to_string(error->place.column) + ": " +
           error->message;
}

inline Input input_of(const InputSpec& spec, std::string_view text) {
    return std::get<Input>(read_input(spec, text));
}

// The message of the UserError that `action` throws, or "no error".
template <class Action>
std::string error_of(Action action) {
    try {
        action();
    } catch (const UserError& error) {
        return error.what();
    }
    return "no error";
}

inline const Column& column_of(const InputSpec& spec, const Input& input, std::string_view name) {
    std::size_t id = 0;
    while (spec.syntax().nodes.at(id).name != name) ++id;
    return input.columns[id];
}

}  // namespace gauntlet::spec_tests
