// Splits a spec into tokens. Typographic signs pasted from a statement become their ASCII twins.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/syntax.h"

namespace gauntlet::specs {

enum class TokenKind : std::uint8_t { name, number, text, symbol, line_break, end };

struct Token {
    TokenKind kind = TokenKind::end;
    std::string text;  // of quoted text: what stands between the quotes, escapes and all
    Wide number = 0;   // times 10^digits
    int digits = 0;
    std::size_t offset = 0;
};

// The last token is the `end`.
std::vector<Token> tokenize(const Syntax& syntax);

}  // namespace gauntlet::specs
