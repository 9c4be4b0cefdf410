// PCRE2 patterns on UTF-8 text. Letter case is ignored unless a pattern says (?-i), and ^ and $ hold at each
// line. {name}, {term} and the like stand for the patterns of `shorthands`.
#pragma once

#include <ctime>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::statement {

struct Match {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<std::string> groups;  // the whole match first; empty where a group took no part

    const std::string& operator[](std::size_t group) const { return groups.at(group); }
};

struct Rewrite {
    std::string_view pattern;
    std::string_view replacement;  // $1 is the first group
};

using Rewrites = std::span<const Rewrite>;

extern const Rewrites shorthands;  // synonyms.cpp

// While one lives, matching on this thread may take so much CPU time in all. Some patterns need quadratic
// time.
class MatchingBudget {
public:
    explicit MatchingBudget(std::time_t seconds);
    MatchingBudget(const MatchingBudget&) = delete;
    MatchingBudget& operator=(const MatchingBudget&) = delete;
    ~MatchingBudget();
};

// All of these throw a UserError on a text that takes too long to match.
std::optional<Match> search(std::string_view text, std::string_view pattern);
std::vector<Match> search_all(std::string_view text, std::string_view pattern);
bool has(std::string_view text, std::string_view pattern);
std::vector<std::string> split_at(std::string_view text, std::string_view pattern);
std::string rewritten(std::string_view text, std::string_view pattern, std::string_view replacement);
std::string rewritten(std::string_view text, std::string_view pattern,
                      const std::function<std::string(const Match&)>& replacement);
std::string rewritten(std::string text, Rewrites table);  // row after row

// The replacement with the groups of the match in it.
std::string filled(std::string_view replacement, const Match& match);

}  // namespace gauntlet::statement
