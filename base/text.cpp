#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace gauntlet {
namespace {

bool is_unsafe_character(std::string_view character) {
    char32_t code = static_cast<unsigned char>(character[0]);
    if (character.size() > 1) code &= 0x7fU >> character.size();
    for (const char byte : character.substr(1)) code = code << 6U | (byte & 0x3f);
    const bool control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code <= 0x9f);
    const bool direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || direction || code == 0xfeff || code == 0xfffe || code == 0xffff;
}

// Edit distance in which swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> distance(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& best = distance[i][j];
            best = i + j;
            if (i == 0 || j == 0) continue;
            best = std::min({distance[i - 1][j] + 1, distance[i][j - 1] + 1,
                             distance[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = std::min(best, distance[i - 2][j - 2] + 1);
        }
    }
    return distance[a.size()][b.size()];
}

}  // namespace

std::size_t token_count(std::string_view text) {
    std::size_t count = !text.empty() && !is_space(text[0]);
    for (std::size_t at = 1; at < text.size(); ++at) count += is_space(text[at - 1]) > is_space(text[at]);
    return count;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (auto word = take_token(text); !word.empty(); word = take_token(text)) words.emplace_back(word);
    return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos) return text;
    std::string result;
    std::size_t done = 0;
    for (; at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return result.append(text, done);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return result;
}

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    if (byte(0) < 0x80) return 1;
    if (byte(0) < 0xc2 || byte(0) > 0xf4) return 0;
    const std::size_t length = 2 + (byte(0) >= 0xe0) + (byte(0) >= 0xf0);
    if (text.size() < length) return 0;
    for (std::size_t at = 1; at < length; ++at)
        if ((byte(at) & 0xc0) != 0x80) return 0;
    const bool overlong = (byte(0) == 0xe0 && byte(1) < 0xa0) || (byte(0) == 0xf0 && byte(1) < 0x90);
    const bool no_character = (byte(0) == 0xed && byte(1) > 0x9f) || (byte(0) == 0xf4 && byte(1) > 0x8f);
    return overlong || no_character ? 0 : length;
}

std::size_t character_count(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) text.remove_prefix(std::max<std::size_t>(1, utf8_length(text)));
    return count;
}

std::string printable(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        const std::string_view character = bytes.substr(0, std::max<std::size_t>(1, length));
        if (length > 0 && !is_unsafe_character(character)) {
            text += character;
        } else {
            for (const char byte : character)
                text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        bytes.remove_prefix(character.size());
    }
    return text;
}

std::string shortened(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    for (int back = 0; back < 3 && limit > 0 && (text[limit] & 0xc0) == 0x80; ++back) --limit;
    return std::string(text.substr(0, limit)) + "…";
}

std::vector<std::string> wrapped(std::string_view line, std::size_t width) {
    std::vector<std::string> lines;
    while (character_count(line) > width) {
        std::size_t end = line.find(' ', line.find_first_not_of(' '));
        for (std::size_t next = end; next != line.npos && character_count(line.substr(0, next)) <= width;
             next = line.find(' ', next + 1))
            end = next;
        const std::size_t rest = line.find_first_not_of(' ', end);
        if (rest == line.npos) break;
        lines.emplace_back(line.substr(0, line.find_last_not_of(' ', end) + 1));
        line.remove_prefix(rest);
    }
    lines.emplace_back(line);
    return lines;
}

std::string shell_quoted(std::string_view word) {
    const auto is_plain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("_-+=.,:/@%").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
    const auto quoted = [](std::string_view text) {
        return "'" + replaced(std::string(text), "'", "'\\''") + "'";
    };
    if (printable(word) == word && word.find_first_of("\n\t") == std::string_view::npos) return quoted(word);
    // POSIX has no quotes with escapes, so printf spells the bytes. Its output loses line feeds at the end.
    const std::string_view body = word.substr(0, word.find_last_not_of('\n') + 1);
    std::string format;
    for (const char c : body)
        format += is_plain(c) && c != '%' && c != '-'
                      ? std::string(1, c)
                      : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    return "\"$(printf " + quoted(format) + ")\"" +
           (body.size() < word.size() ? quoted(word.substr(body.size())) : "");
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
    constexpr std::size_t longest_word = 100;
    if (word.size() > longest_word) return "";
    std::size_t best = std::min(word.size(), 2 + word.size() / 4);
    std::string text;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(lowered(word), lowered(candidate));
        if (distance >= best) continue;
        best = distance;
        text = fmt::format("; did you mean '{}'?", candidate);
    }
    return text;
}

std::string with_commas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
    return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

}  // namespace gauntlet
