// The reader takes any text or says why not, and what it takes survives printing. The first byte picks a
// sample spec. After an odd second byte comes the text itself, and after an even one, edits to a generated
// input.
#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "generators/fuzz/invariants.h"
#include "generators/generate.h"

namespace {

std::vector<gauntlet::InputSpec> sample_specs() {
    std::vector<gauntlet::InputSpec> specs;
    std::ifstream file("generators/data/specs.txt");
    for (std::string line; std::getline(file, line);)
        specs.push_back(gauntlet::InputSpec::parse(line, "sample"));
    if (specs.empty()) throw std::runtime_error("run this from the project's root");
    return specs;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gauntlet;
    static const std::vector<InputSpec> specs = sample_specs();
    if (size < 2) return 0;
    const InputSpec& spec = specs[data[0] % specs.size()];
    std::string text(data + 2, data + size);
    if (data[1] % 2 == 0) {
        text = print_input(spec, generate(spec, data[1], {4}));
        for (std::size_t at = 2; at + 2 < size; at += 3)
            text.replace(data[at] % (text.size() + 1), data[at + 1] % 3, data[at + 1] / 3 % 3,
                         static_cast<char>(data[at + 2]));
    }
    if (const auto flaw = spec_tests::flaw_in_reading(spec, text))
        throw std::logic_error(spec.text() + ": " + *flaw);
    return 0;
}
