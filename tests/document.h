// A JSON value for tests. A missing field, or a value of the wrong type, throws and so fails the test.
// With nlohmann::json, `EXPECT_LT(result["misspelt"], 40)` would pass.
#pragma once

#include <compare>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/files.h"

namespace gauntlet {

template <class T>
concept Number = std::is_arithmetic_v<T>;

template <class T>
concept PlainValue = std::same_as<T, std::string> || std::same_as<T, fs::path> ||
    std::same_as<T, std::vector<std::string>> || std::same_as<T, double> || std::same_as<T, int>;

class Document {
public:
    Document() : Document(nlohmann::json()) {}
    explicit Document(nlohmann::json value);

    Document at(const std::string& key) const;
    Document at(std::size_t index) const;
    Document operator[](const std::string& key) const { return at(key); }
    Document operator[](std::size_t index) const { return at(index); }
    bool contains(const std::string& key) const;

    // Of an array.
    std::size_t size() const { return items().size(); }
    bool empty() const { return items().empty(); }
    const Document* begin() const { return items().data(); }
    const Document* end() const { return begin() + size(); }

    bool is_null() const { return value_->is_null(); }
    bool is_string() const { return value_->is_string(); }
    std::string dump() const { return value_->dump(); }

    template <class T>
    T get() const {
        if (is_null()) fail("is null");
        return value_->get<T>();
    }

    template <PlainValue T>
    operator T() const {
        return get<T>();
    }

    bool operator==(std::nullptr_t) const { return is_null(); }
    bool operator==(const Document& other) const;
    std::partial_ordering operator<=>(const Document& other) const { return number() <=> other.number(); }

    template <class T>
    bool operator==(const T& other) const {
        return *this == Document(nlohmann::json(other));
    }

    template <Number T>
    std::partial_ordering operator<=>(T other) const {
        return number() <=> static_cast<double>(other);
    }

    friend std::ostream& operator<<(std::ostream& stream, const Document& document);
    friend void to_json(nlohmann::json&, const Document&) = delete;

private:
    Document(std::shared_ptr<const nlohmann::json> value, std::string path);
    const std::vector<Document>& items() const;
    double number() const;
    [[noreturn]] void fail(const std::string& what) const;

    std::shared_ptr<const nlohmann::json> value_;
    std::string path_;
    mutable std::vector<Document> items_;  // filled on first use
};

}  // namespace gauntlet
