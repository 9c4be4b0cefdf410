// Keeping other people's text text, in each format.
#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

// For text and for quoted attributes, in HTML and in XML.
std::string markup_escaped(std::string_view text);

// For one line of prose or one cell.
std::string markdown_escaped(std::string_view text);

// With its quotes, if it needs any.
std::string csv_cell(std::string_view text);

}  // namespace gauntlet
