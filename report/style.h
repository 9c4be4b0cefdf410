// Colour and columns for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/verdict.h"

namespace gauntlet {

struct Style {
    bool colour = false;
    std::size_t width = 100;

    // Colour only on a terminal, and not under NO_COLOR.
    static Style of_standard_output();

    std::string bold(std::string_view text) const { return painted("1", text); }
    std::string dim(std::string_view text) const { return painted("2", text); }
    std::string good(std::string_view text) const { return painted("32", text); }
    std::string bad(std::string_view text) const { return painted("1;31", text); }
    std::string caution(std::string_view text) const { return painted("33", text); }
    std::string verdict(Verdict verdict, bool declared = false) const;

private:
    std::string painted(std::string_view code, std::string_view text) const;
};

// Somebody's name or words, made safe for one line.
std::string one_line(std::string_view text);

// At most about `limit` bytes of a name: the end of a path is what tells it from its neighbours.
std::string name_tail(const std::string& name, std::size_t limit);

class Table {
public:
    // `alignment` has an 'l' or an 'r' for each column.
    explicit Table(std::string alignment) : alignment_(std::move(alignment)) {}

    // The cells are printed as they are, colours and all.
    void add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
    void add_heading(const std::vector<std::string>& names, const Style& style);

    std::string text(std::string_view indent = "") const;

private:
    std::string alignment_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace gauntlet
