#include "problem/formats/xml_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "problem/formats/scoring.h"

namespace gauntlet {

XmlFile::XmlFile(const fs::path& file) : origin_(display_path(file)), text_(read_text(file)) {
    const pugi::xml_parse_result result =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    const std::size_t offset = std::min<std::size_t>(result.offset, text_.size());
    if (!result) throw UserError(message_at(origin_, text_, place_of(text_, offset), result.description()));
}

pugi::xml_node XmlFile::child(pugi::xml_node parent, const char* name) const {
    const pugi::xml_node node = parent.child(name);
    if (!node) fail(parent, fmt::format("<{}> is missing", name));
    return node;
}

double XmlFile::number(pugi::xml_node node, const std::string& typed) const {
    constexpr double largest = 1e12;
    const std::optional<double> value = finite_number(trimmed(typed));
    if (!value || *value < 0 || *value > largest)
        fail(node, fmt::format("'{}' is not a number from 0 to 10^12", typed));
    return *value;
}

void XmlFile::fail(pugi::xml_node node, std::string_view message) const {
    const Place place = place_of(text_, std::max<std::ptrdiff_t>(node.offset_debug(), 0));
    const std::string name = node.name();
    throw UserError(
        message_at(origin_, text_, place, (name.empty() ? "" : name + ": ") + std::string(message)));
}

}  // namespace gauntlet
