// An XML file whose complaints show their line.
#pragma once

#include <pugixml.hpp>
#include <string>

#include "base/files.h"

namespace gauntlet {

class XmlFile {
public:
    explicit XmlFile(const fs::path& file);

    pugi::xml_node root() const { return document_; }
    const std::string& text() const { return text_; }

    pugi::xml_node child(pugi::xml_node parent, const char* name) const;  // it must be there
    double number(pugi::xml_node node, const std::string& typed) const;   // from 0 up

    [[noreturn]] void fail(pugi::xml_node node, std::string_view message) const;

private:
    std::string origin_;
    std::string text_;
    pugi::xml_document document_;
};

}  // namespace gauntlet
