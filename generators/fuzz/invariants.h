// What must hold for any spec and any text. The fuzz targets and the tests share it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/edit.h"
#include "generators/read.h"

namespace gauntlet::spec_tests {

// For an input that gauntlet made: what is wrong with it, or nothing.
inline std::optional<std::string> flaw_of(const InputSpec& spec, const Input& input) {
    const std::string text = print_input(spec, input);
    for (const bool strict : {false, true}) {
        const auto again = read_input(spec, text, strict);
        if (const auto* error = std::get_if<ReadError>(&again)) return error->message + " in:\n" + text;
        if (std::get<Input>(again) != input) return "another input is read from:\n" + text;
    }
    Input checked = input;
    recount(spec, checked);
    if (auto broken = check_input(spec, checked)) return broken;
    return checked == input ? std::nullopt : std::optional("recount or check_input changed:\n" + text);
}

// For any text: what is wrong with how it is read, or nothing.
inline std::optional<std::string> flaw_in_reading(const InputSpec& spec, std::string_view text) {
    const auto loosely = read_input(spec, text, false);
    const auto strictly = read_input(spec, text, true);
    for (const auto* result : {&loosely, &strictly})
        if (const auto* error = std::get_if<ReadError>(result); error != nullptr && error->message.empty())
            return "an error has no message";
    if (spec.syntax().ambiguous) return std::nullopt;
    const Input* input = std::get_if<Input>(&loosely);
    if (const Input* exact = std::get_if<Input>(&strictly);
        exact != nullptr && (input == nullptr || *exact != *input))
        return "only the strict reader takes it";
    return input == nullptr ? std::nullopt : flaw_of(spec, *input);
}

}  // namespace gauntlet::spec_tests
