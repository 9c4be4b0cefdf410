// Reading YAML that people typed: every complaint shows its file, line and key.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace gauntlet {

class YamlValue {
public:
    // An empty text is an empty map.
    static YamlValue parse(std::string text, std::string origin);
    static YamlValue read(const fs::path& file);  // and so is a missing file

    bool is_map() const;
    bool is_list() const;
    const std::string& key() const;

    // A key without a value counts as missing.
    std::optional<YamlValue> find(std::string_view key) const;
    std::vector<YamlValue> entries() const;

    // The items of a list. Any other value counts as a list of one.
    std::vector<YamlValue> items() const;

    std::string text() const;
    std::vector<std::string> words() const;  // a list's items, or the words of a text
    double number() const;
    double positive_number() const;
    bool flag() const;

    // A warning for each key that is not among `known`.
    std::vector<std::string> unknown_keys(const std::vector<std::string>& known) const;

    std::string place() const;  // "problem.yaml:3"
    [[noreturn]] void fail(std::string_view message) const;

private:
    struct Position;
    explicit YamlValue(std::shared_ptr<const Position> position) : position_(std::move(position)) {}

    std::shared_ptr<const Position> position_;
};

}  // namespace gauntlet
