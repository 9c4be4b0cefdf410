#include "tests/document.h"

#include <ostream>

#include "base/text.h"

namespace gauntlet {

Document::Document(nlohmann::json value)
    : Document(std::make_shared<const nlohmann::json>(std::move(value)), "document") {}

Document::Document(std::shared_ptr<const nlohmann::json> value, std::string path)
    : value_(std::move(value)), path_(std::move(path)) {}

bool Document::contains(const std::string& key) const {
    if (!value_->is_object()) fail("is no object");
    return value_->contains(key);
}

Document Document::at(const std::string& key) const {
    if (!contains(key)) fail("has no field " + key);
    return {{value_, &value_->at(key)}, path_ + "." + key};
}

Document Document::at(std::size_t index) const {
    if (index >= size()) fail("has no item " + std::to_string(index));
    return items()[index];
}

const std::vector<Document>& Document::items() const {
    if (!value_->is_array()) fail("is no array");
    for (std::size_t index = items_.size(); index < value_->size(); ++index)
        items_.push_back({{value_, &value_->at(index)}, path_ + "[" + std::to_string(index) + "]"});
    return items_;
}

double Document::number() const {
    if (!value_->is_number()) fail("is no number");
    return value_->get<double>();
}

bool Document::operator==(const Document& other) const {
    if (is_null() || std::string_view(value_->type_name()) != other.value_->type_name())
        fail("cannot be compared with " + other.dump());
    return *value_ == *other.value_;
}

void Document::fail(const std::string& what) const {
    throw std::runtime_error(path_ + " " + what + "; it is " + shortened(dump(), 2000));
}

std::ostream& operator<<(std::ostream& stream, const Document& document) {
    return stream << document.dump();
}

}  // namespace gauntlet
