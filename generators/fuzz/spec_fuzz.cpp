// Any text is a spec or gets a UserError, and whatever a spec gives is valid.
#include <cstdint>
#include <stdexcept>

#include "generators/edge_cases.h"
#include "generators/enumerate.h"
#include "generators/fuzz/invariants.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gauntlet;
    try {
        const InputSpec spec = InputSpec::parse(std::string(data, data + size), "fuzz");
        // Large inputs would take all the time, and so would giving up on a spec that has none.
        for (const Node& node : spec.syntax().nodes)
            if (node.widest_length.low > 30 || (node.is_size && node.widest.low > 30)) return 0;
        const auto expect_valid = [&](const std::optional<Input>& input) {
            if (const auto flaw = input ? spec_tests::flaw_of(spec, *input) : std::nullopt)
                throw std::logic_error(*flaw);
            return input.has_value();
        };
        Enumerator enumerator(spec);
        if (!expect_valid(enumerator.next())) return 0;
        for (const Scale scale : {Scale{2, 3}, Scale{5, 64}, Scale{20, 64}})
            expect_valid(generate(spec, size + scale.size, scale, {{7, INT64_MIN}}));
        const std::vector<std::string> names = edge_names(spec);
        expect_valid(edge_case(spec, names[size % names.size()], size, {6}));
    } catch (const UserError&) {
        return 0;
    }
    return 0;
}
