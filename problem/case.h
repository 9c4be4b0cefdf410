// One input, with all that is known about it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "generators/input.h"
#include "problem/test_settings.h"

namespace gauntlet {

// What says that an input is valid. No program is blamed on one that nothing vouches for.
enum class Voucher : std::uint8_t { nothing, spec, validator, test, generator };

// So many test cases must have been compared for each program of a search.
constexpr std::uint64_t fewest_test_cases = 100;

struct Case {
    std::string text;
    Voucher voucher = Voucher::nothing;
    std::shared_ptr<const Input> input;  // null unless the problem's spec reads it
    std::vector<FieldRange> ranges;      // likewise empty
    std::uint64_t test_cases = 1;        // the blocks of a `cases`
    std::optional<std::string> answer;   // a stored one
    std::shared_ptr<const TestSettings> settings;

    std::uint64_t number = 0;   // in its source
    std::string name;           // of a test; a search's inputs have none
    fs::path file;              // of a stored one
    bool needs_answer = false;  // the user chose it, so it may not go unchecked

    std::vector<std::string> program_arguments() const {
        return settings ? settings->program_arguments : std::vector<std::string>();
    }
};

}  // namespace gauntlet
