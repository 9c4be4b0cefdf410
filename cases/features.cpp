#include "cases/features.h"

#include <bit>
#include <charconv>

#include "base/hash.h"
#include "base/text.h"

namespace gauntlet {
namespace {

// Exact while it is small, and in powers of two from there on.
std::uint64_t bucket_of(std::uint64_t count) {
    constexpr std::uint64_t exact = 12;
    return count <= exact ? count : exact + std::bit_width(count);
}

// A word such as YES is a kind by itself. Of a number, only the sign and the magnitude count.
std::uint64_t kind_of_token(std::string_view token) {
    std::int64_t value = 0;
    if (std::from_chars(token.begin(), token.end(), value).ec == std::errc())
        return 2 * bucket_of(value < 0 ? -static_cast<std::uint64_t>(value) : value) + (value < 0 ? 1 : 0);
    return derive_seed(bucket_of(token.size()),
                       std::isupper(static_cast<unsigned char>(token[0])) != 0 ? token[0] : 0);
}

std::uint64_t kind_of_answer(std::string_view answer) {
    constexpr std::uint64_t most_tokens = 12;
    std::uint64_t kind = 0;
    std::uint64_t tokens = 0;
    for (std::string_view token = take_token(answer); !token.empty() && tokens < most_tokens;
         token = take_token(answer), ++tokens)
        kind = kind_of_token(token);
    return derive_seed(kind, tokens);
}

}  // namespace

void add_features(const Case& given, const Round& round, std::vector<Feature>& features) {
    const std::uint64_t size = size_of(*given.input);
    const std::uint64_t size_class = std::bit_width(size * size);
    for (std::uint32_t program = 0; program < round.runs.size(); ++program) {
        const std::optional<Run>& run = round.runs[program];
        if (!run) continue;
        const auto add = [&](std::uint64_t feature) {
            features.push_back({static_cast<std::uint32_t>(derive_seed(feature, program)), program});
        };
        if (program == round.answered_by.value_or(program))
            add(derive_seed(kind_of_answer(run->result.output), bucket_of(size / 2)));
        if (!run->second) continue;
        for (const std::uint32_t feature : run->second->trace.features) add(feature | size_class << 32U);
    }
}

}  // namespace gauntlet
