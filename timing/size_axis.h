// What "the size" of an input is, and making inputs of a given one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/input.h"

namespace gauntlet::timing {

class SizeAxis {
public:
    // `field` alone grows. If it is empty, the first large size does, and the other large ones in proportion.
    // All else, the number of cases too, stays as in the largest input. A UserError for an unknown field.
    SizeAxis(InputSpec spec, const std::vector<FieldRange>& largest, const std::string& field);

    const InputSpec& spec() const { return spec_; }
    const std::string& name() const { return name_; }
    std::uint64_t least() const { return least_; }
    std::uint64_t full() const { return full_; }

    // Nothing if the size is no field's, as where repeats go on until the end of the file.
    std::optional<std::uint64_t> size_of(const std::vector<FieldRange>& ranges) const;

    // That edge case, as near to the size as the spec allows.
    std::optional<Input> input(const std::string& edge, std::uint64_t size, std::uint64_t seed) const;

private:
    struct Bound {
        std::string field;
        std::int64_t least = 0;
        std::int64_t full = 0;
        bool grows = false;
    };

    InputSpec spec_;
    std::vector<Bound> bounds_;
    std::string name_ = "size";
    bool is_field_ = false;
    std::uint64_t least_ = 1;
    std::uint64_t full_ = 1;
};

// A UserError unless the spec has a field of that name that can grow.
void check_can_grow(const InputSpec& spec, const std::string& field);

}  // namespace gauntlet::timing
