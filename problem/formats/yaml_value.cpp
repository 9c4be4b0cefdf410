#include "problem/formats/yaml_value.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "problem/formats/scoring.h"

namespace gauntlet {
namespace {

struct Document {
    std::string text;
    std::string origin;

    Place place_of_mark(const YAML::Mark& mark) const {
        return place_of(text, std::min<std::size_t>(std::max(mark.pos, 0), text.size()));
    }

    [[noreturn]] void fail(const YAML::Mark& mark, std::string_view message) const {
        throw UserError(message_at(origin, text, place_of_mark(mark), message));
    }
};

}  // namespace

struct YamlValue::Position {
    std::shared_ptr<const Document> document;
    YAML::Node node;
    std::string key;

    YamlValue child(const YAML::Node& value, const std::string& name) const {
        return YamlValue(std::make_shared<Position>(Position{document, value, name}));
    }
};

YamlValue YamlValue::parse(std::string text, std::string origin) {
    const auto document = std::make_shared<Document>(Document{std::move(text), std::move(origin)});
    try {
        return YamlValue(std::make_shared<Position>(Position{document, YAML::Load(document->text), ""}));
    } catch (const YAML::Exception& error) {
        document->fail(error.mark, error.msg);
    }
}

YamlValue YamlValue::read(const fs::path& file) {
    return parse(is_file(file) ? read_text(file) : "", display_path(file));
}

bool YamlValue::is_map() const {
    return position_->node.IsMap();
}

bool YamlValue::is_list() const {
    return position_->node.IsSequence();
}

const std::string& YamlValue::key() const {
    return position_->key;
}

std::optional<YamlValue> YamlValue::find(std::string_view key) const {
    std::optional<YamlValue> found;
    for (const YamlValue& entry : entries()) {
        if (entry.key() != key || entry.position_->node.IsNull()) continue;
        if (found) entry.fail("this key is given twice");
        found = entry;
    }
    return found;
}

std::vector<YamlValue> YamlValue::entries() const {
    if (!is_map() && !position_->node.IsNull()) fail("expected keys with values");
    std::vector<YamlValue> entries;
    for (const auto& entry : position_->node)
        entries.push_back(position_->child(entry.second, entry.first.Scalar()));
    return entries;
}

std::vector<YamlValue> YamlValue::items() const {
    if (!is_list()) return {*this};
    std::vector<YamlValue> items;
    for (const auto& item : position_->node) items.push_back(position_->child(item, key()));
    return items;
}

std::string YamlValue::text() const {
    if (!position_->node.IsScalar()) fail("expected a single value");
    return position_->node.Scalar();
}

std::vector<std::string> YamlValue::words() const {
    if (!is_list()) return position_->node.IsNull() ? std::vector<std::string>() : split_words(text());
    std::vector<std::string> words;
    for (const YamlValue& item : items()) words.push_back(item.text());
    return words;
}

double YamlValue::number() const {
    const std::optional<double> value = finite_number(replaced(text(), "_", ""));
    if (!value) fail(fmt::format("'{}' is not a number", text()));
    return *value;
}

double YamlValue::positive_number() const {
    constexpr double largest = 1e6;  // of seconds, MiB or factors; far below any overflow
    const double value = number();
    if (value <= 0 || value > largest) fail("expected a number above 0, up to a million");
    return value;
}

bool YamlValue::flag() const {
    bool value = false;
    if (!YAML::convert<bool>::decode(position_->node, value)) fail("expected true or false");
    return value;
}

std::vector<std::string> YamlValue::unknown_keys(const std::vector<std::string>& known) const {
    std::vector<std::string> warnings;
    for (const YamlValue& entry : entries()) {
        if (std::ranges::count(known, entry.key()) == 0)
            warnings.push_back(fmt::format("{}: the unknown key '{}' has no effect{}", entry.place(),
                                           entry.key(), suggestion(entry.key(), known)));
    }
    return warnings;
}

std::string YamlValue::place() const {
    const Document& document = *position_->document;
    return fmt::format("{}:{}", document.origin, document.place_of_mark(position_->node.Mark()).line);
}

void YamlValue::fail(std::string_view message) const {
    position_->document->fail(position_->node.Mark(),
                              key().empty() ? std::string(message) : fmt::format("{}: {}", key(), message));
}

}  // namespace gauntlet
