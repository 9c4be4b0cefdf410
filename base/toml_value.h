// Reading TOML that people typed: every complaint shows its line, and an unknown key is one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

namespace gauntlet {

class TomlValue {
public:
    // The root table of a document.
    static TomlValue parse(std::string text, std::string origin);

    bool is_table() const;
    bool is_text() const;
    bool is_integer() const;
    std::optional<TomlValue> find(std::string_view key) const;
    std::vector<std::pair<std::string, TomlValue>> entries() const;
    void allow_only(const std::vector<std::string>& keys) const;

    // The items of a list. Any other value counts as a list of one.
    std::vector<TomlValue> items() const;

    std::string text() const;
    std::vector<std::string> texts() const;
    bool flag() const;

    // A number as it would be typed on the command line, or a string.
    std::string number_or_text() const;

    // parser(number_or_text()), with this place added to its UserError.
    template <class Parser>
    auto parsed(Parser parser) const {
        const std::string typed = number_or_text();
        try {
            return parser(typed);
        } catch (const UserError& error) {
            fail(error.what());
        }
    }

    [[noreturn]] void fail(std::string_view message) const;

private:
    struct Document;
    struct Position;
    explicit TomlValue(std::shared_ptr<const Position> position) : position_(std::move(position)) {}

    std::shared_ptr<const Position> position_;
};

}  // namespace gauntlet
