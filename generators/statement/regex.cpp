#include "generators/statement/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <map>
#include <memory>
#include <stdexcept>

#include "base/error.h"
#include "base/text.h"

namespace gauntlet::statement {
namespace {

struct Compiled {
    std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
    std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data{nullptr, pcre2_match_data_free};
};

thread_local std::optional<std::time_t> last_second;

std::time_t seconds_used() {
    std::timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec;
}

// Called at each place where a match may start.
int check_budget(pcre2_callout_block* /*place*/, void* /*data*/) {
    thread_local unsigned calls = 0;
    return ++calls % 256 == 0 && last_second && seconds_used() > *last_second ? PCRE2_ERROR_CALLOUT : 0;
}

pcre2_match_context* budgeted_context() {
    thread_local const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    pcre2_set_callout(context.get(), check_budget, nullptr);
    pcre2_set_match_limit(context.get(), 1'000'000);
    pcre2_set_heap_limit(context.get(), 65'536);  // KiB
    return context.get();
}

PCRE2_SPTR bytes_of(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

const Compiled& compiled(std::string_view pattern) {
    thread_local std::map<std::string, Compiled, std::less<>> known;
    if (const auto found = known.find(pattern); found != known.end()) return found->second;
    std::string whole = fmt::format("(?C)(?:{})", pattern);
    for (std::size_t row = shorthands.size(); row-- > 0;)  // each may use those above it
        whole = replaced(whole, shorthands[row].pattern, fmt::format("(?:{})", shorthands[row].replacement));
    int error = 0;
    PCRE2_SIZE place = 0;
    Compiled made;
    made.code.reset(pcre2_compile(bytes_of(whole), whole.size(), PCRE2_UTF | PCRE2_CASELESS | PCRE2_MULTILINE,
                                  &error, &place, nullptr));
    if (!made.code) throw std::logic_error(fmt::format("error {} in the pattern {}", error, pattern));
    made.data.reset(pcre2_match_data_create_from_pattern(made.code.get(), nullptr));
    return known.emplace(pattern, std::move(made)).first->second;
}

std::optional<Match> next_match(const Compiled& regex, std::string_view text, std::size_t from,
                                std::uint32_t options) {
    const int result = pcre2_match(regex.code.get(), bytes_of(text), text.size(), from, options,
                                   regex.data.get(), budgeted_context());
    if (result == PCRE2_ERROR_NOMATCH) return std::nullopt;
    if (result == PCRE2_ERROR_CALLOUT) throw UserError("it takes too long to read; give one statement alone");
    if (result < 0)
        throw UserError("cannot read this part of the statement: " + printable(shortened(text, 80)));
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(regex.data.get());
    Match match{ends[0], ends[1], std::vector<std::string>(pcre2_get_ovector_count(regex.data.get()))};
    for (std::size_t group = 0; group < static_cast<std::size_t>(result); ++group)
        if (ends[2 * group] != PCRE2_UNSET)
            match.groups[group] = text.substr(ends[2 * group], ends[2 * group + 1] - ends[2 * group]);
    return match;
}

}  // namespace

MatchingBudget::MatchingBudget(std::time_t seconds) {
    last_second = seconds_used() + seconds;
}

MatchingBudget::~MatchingBudget() {
    last_second.reset();
}

std::optional<Match> search(std::string_view text, std::string_view pattern) {
    return next_match(compiled(pattern), text, 0, 0);
}

std::vector<Match> search_all(std::string_view text, std::string_view pattern) {
    const Compiled& regex = compiled(pattern);
    std::vector<Match> matches;
    for (std::optional<Match> match = next_match(regex, text, 0, 0); match;) {
        matches.push_back(*match);
        match = next_match(regex, text, match->end, PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY_ATSTART);
    }
    return matches;
}

bool has(std::string_view text, std::string_view pattern) {
    return search(text, pattern).has_value();
}

std::vector<std::string> split_at(std::string_view text, std::string_view pattern) {
    std::vector<std::string> parts;
    std::size_t done = 0;
    for (const Match& match : search_all(text, pattern)) {
        parts.emplace_back(text.substr(done, match.begin - done));
        done = match.end;
    }
    parts.emplace_back(text.substr(done));
    return parts;
}

std::string filled(std::string_view replacement, const Match& match) {
    std::string text;
    for (std::size_t at = 0; at < replacement.size(); ++at) {
        const char next = at + 1 < replacement.size() ? replacement[at + 1] : ' ';
        if (replacement[at] == '$' && next >= '0' && next <= '9')
            text += match[replacement[++at] - '0'];
        else
            text += replacement[at];
    }
    return text;
}

std::string rewritten(std::string_view text, std::string_view pattern,
                      const std::function<std::string(const Match&)>& replacement) {
    std::string result;
    std::size_t done = 0;
    for (const Match& match : search_all(text, pattern)) {
        result.append(text.substr(done, match.begin - done)).append(replacement(match));
        done = match.end;
    }
    return result.append(text.substr(done));
}

std::string rewritten(std::string_view text, std::string_view pattern, std::string_view replacement) {
    return rewritten(text, pattern, [&](const Match& match) { return filled(replacement, match); });
}

std::string rewritten(std::string text, Rewrites table) {
    for (const Rewrite& row : table) text = rewritten(text, row.pattern, row.replacement);
    return text;
}

}  // namespace gauntlet::statement
