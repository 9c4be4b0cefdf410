// Cases from generator programs.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cases/source.h"

namespace gauntlet {

// Seeds of generator programs lie below this.
constexpr std::uint64_t generator_seed_count = std::uint64_t{1} << 31U;

// The generator's arguments with "{seed}" and ranges such as "[1..10]" filled in. Throws a UserError.
std::vector<std::string> generator_arguments(const std::string& pattern, std::uint64_t seed);

// The cases for the first seeds, less those that --max or a filter leaves out.
Drawn run_generator(std::size_t generator, std::span<const std::uint64_t> seeds, const Worker& worker);

// One case, unless it is left out. A failure is a JuryError.
std::optional<Case> generated_case(std::size_t generator, std::uint64_t seed, const Worker& worker);

// Notices a generator that ignores its seed: a million passes on one input prove next to nothing.
class Variety {
public:
    void add(std::uint64_t input_hash);
    void report(const std::string& generator, Notices& notices) const;

    // More than an honest generator of two or three inputs could repeat by chance.
    bool is_surely_stuck() const { return hashes_.size() == 1 && inputs_ >= 200; }

private:
    std::size_t inputs_ = 0;
    std::set<std::uint64_t> hashes_;
};

}  // namespace gauntlet
