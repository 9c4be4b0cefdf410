// Colour and columns for a terminal.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problem/verdict.h"

namespace gauntlet {

struct Style {
    bool colour = false;
    std::size_t width = 100;
    std::optional<std::size_t> height;  // of a terminal; in a pipe or a file, no line is wrapped or narrowed

    // Colour only on a terminal, and not under NO_COLOR.
    static Style of_standard_output();

    std::string bold(std::string_view text) const { return painted("1", text); }
    std::string dim(std::string_view text) const { return painted("2", text); }
    std::string good(std::string_view text) const { return painted("32", text); }
    std::string bad(std::string_view text) const { return painted("1;31", text); }
    std::string caution(std::string_view text) const { return painted("33", text); }
    std::string verdict(Verdict verdict, bool declared = false) const;

    // Plain text as the lines that fit behind `indent` columns.
    std::vector<std::string> lines_of(std::string_view line, std::size_t indent) const;

    // The same behind a label that may have colour, with a line feed at the end.
    std::string paragraph(std::string_view label, std::string_view line) const;
    std::string aside(std::string_view line) const;  // dim, and without a label

    bool overflows(std::string_view text) const;  // the height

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

    // Leaves out those columns, in that order, until the table fits a terminal's width.
    void fit(const Style& style, const std::vector<std::size_t>& spare, std::size_t indent = 0);

    std::string text(std::string_view indent = "") const;

private:
    std::string alignment_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace gauntlet
