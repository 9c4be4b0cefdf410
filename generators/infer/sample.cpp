#include "generators/infer/sample.h"

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "base/text.h"

namespace gauntlet::inference {
namespace {

Token token_of(std::string_view text) {
    const Token word{text};
    const std::string_view size = text.substr(text[0] == '-' ? 1 : 0);
    const std::size_t point = std::min(size.find('.'), size.size());
    if (point == 0 || point + 1 == size.size() || (size[0] == '0' && point > 1) || text == "-0") return word;
    std::string digits;
    if (point < size.size()) digits = std::string(text).erase(text.find('.'), 1);
    const std::string_view whole = digits.empty() ? text : digits;
    Token number{text, 0, static_cast<int>(digits.empty() ? 0 : size.size() - point - 1)};
    const auto [end, error] = std::from_chars(whole.data(), whole.data() + whole.size(), number.value);
    return error == std::errc{} && end == whole.data() + whole.size() && number.digits <= 18 ? number : word;
}

}  // namespace

Sample::Sample(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    tokens_.reserve(token_count(text));  // so that the lines' spans stay where they are
    bool after_blank = false;
    for (std::string_view line : split_lines(text)) {
        const std::size_t first = tokens_.size();
        for (std::string_view token; !(token = take_token(line)).empty();) tokens_.push_back(token_of(token));
        const bool blank = tokens_.size() == first;
        if (!blank) lines_.push_back({Tokens(tokens_).subspan(first), after_blank});
        after_blank = blank;
    }
}

}  // namespace gauntlet::inference
