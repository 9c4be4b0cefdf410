// A guess, from its words alone, at whether a program turns an address into a number.
#include <set>

#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

// Those of functions, arrays and pointers.
std::set<std::string_view> names_of_addresses(const std::vector<std::string_view>& words) {
    std::set<std::string_view> names;
    for (std::size_t at = 1; at + 2 < words.size(); ++at) {
        const std::string_view next = words[at + 1];
        const bool is_set = next == "=" && words[at + 2] != "=";
        const bool is_pointer =
            is_set && (words[at - 1] == "*" || words[at + 2] == "&" || words[at + 2] == "new");
        if (is_word_character(words[at][0]) && (next == "(" || next == "[" || is_pointer))
            names.insert(words[at]);
    }
    return names;
}

// Whether an expression that opens with these two words is an address.
bool is_address(std::string_view first, std::string_view next, const std::set<std::string_view>& names) {
    if (first == "&" || first == "new" || first == "this" || first == "malloc") return true;
    if (first == "void") return next == "*";
    return names.contains(first) && next != "(" && next != "[" && next != "." && next != "-";
}

}  // namespace

bool takes_addresses(std::string_view source) {
    const std::string code = without_comments(source);
    std::vector<std::string_view> words = lexemes(code);
    // So that a look to either side stays within them.
    constexpr std::size_t margin = 3;
    words.insert(words.begin(), margin, ";");
    words.insert(words.end(), margin, ";");
    const std::set<std::string_view> names = names_of_addresses(words);
    // The last word of an integer type.
    const std::set<std::string_view> integers = {"int",     "unsigned", "long", "size_t", "ptrdiff_t",
                                                 "int64_t", "uint64_t", "ll",   "LL",     "ull",
                                                 "ULL",     "i64",      "u64"};
    for (std::size_t at = margin; at + margin < words.size(); ++at) {
        if (words[at] == "intptr_t" || words[at] == "uintptr_t") return true;
        if (!integers.contains(words[at]) || words[at - 2] == "sizeof") continue;
        if (words[at - 2] == "reinterpret_cast") return true;
        std::size_t operand = at + 1;
        while (words[operand] == ")" || words[operand] == "(") ++operand;
        if (operand > at + 1 && is_address(words[operand], words[operand + 1], names)) return true;
    }
    return false;
}

}  // namespace gauntlet
