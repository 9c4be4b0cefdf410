#include "timing/io_habits.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "runner/build/source_text.h"

namespace gauntlet::timing {
namespace {

bool is_word_letter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

// A text in which white space only stands between two words.
class Code {
public:
    explicit Code(std::string_view source) {
        for (std::string_view token = take_token(source); !token.empty(); token = take_token(source)) {
            if (is_word_letter(text_.back()) && is_word_letter(token.front())) text_ += ' ';
            text_ += token;
        }
        text_ += ' ';
    }

    // Not as a part of a longer word.
    bool has(std::string_view phrase) const {
        for (std::size_t at = text_.find(phrase); at != std::string::npos; at = text_.find(phrase, at + 1)) {
            const bool runs_on = is_word_letter(phrase.back()) && is_word_letter(text_[at + phrase.size()]);
            if (!runs_on && !(is_word_letter(phrase.front()) && is_word_letter(text_[at - 1]))) return true;
        }
        return false;
    }

private:
    std::string text_ = " ";
};

IoHabits habits_in_c(const Code& code) {
    const bool is_unsynced = code.has("sync_with_stdio(false") || code.has("sync_with_stdio(0") ||
                             code.has("sync_with_stdio(NULL");
    const std::string streams = is_unsynced ? "stream" : "synced";
    IoHabits habits;
    if (code.has("scanf")) habits.reading = "stream";  // which costs about as much
    if (code.has("cin") && code.has(">>")) habits.reading = streams;
    habits.writing = code.has("cout") ? streams : "stream";
    habits.flushes =
        (code.has("endl") && !code.has("define endl")) || code.has("<<flush") || code.has("<<std::flush");
    habits.tied = code.has("cin") && code.has("cout") && !code.has("tie(");
    return habits;
}

IoHabits habits_in_python(const Code& code) {
    IoHabits habits;
    if (code.has("input(")) habits.reading = "input";
    if (code.has("readline") || code.has("in sys.stdin") || code.has(".read()")) habits.reading = "split";
    habits.writing = code.has("print(") && !code.has(".join(") ? "print" : "join";
    habits.flushes = code.has("flush=True");
    return habits;
}

IoHabits habits_in_java(const Code& code) {
    IoHabits habits;
    if (code.has("BufferedReader")) habits.reading = "buffered";
    if (code.has("new Scanner")) habits.reading = "scanner";
    const bool gathers = code.has("StringBuilder") || code.has("PrintWriter") || code.has("BufferedWriter");
    habits.writing = gathers ? "buffered" : "println";
    return habits;
}

std::string without_hash_comments(std::string_view source) {
    std::string code;
    for (const std::string_view line : split_lines(source)) (code += line.substr(0, line.find('#'))) += '\n';
    return code;
}

}  // namespace

TextShape shape_of(std::string_view text) {
    // Counting a sample is enough for an estimate, and outputs can be tens of megabytes.
    constexpr std::size_t sample_bytes = 1 << 18;
    constexpr std::size_t longest_integer = 19;
    std::string_view sample = text.substr(0, sample_bytes);
    const double scale = sample.empty() ? 0 : static_cast<double>(text.size()) / sample.size();
    TextShape shape{.bytes = text.size(), .lines = static_cast<std::size_t>(std::ranges::count(text, '\n'))};
    for (std::string_view token = take_token(sample); !token.empty(); token = take_token(sample)) {
        ++shape.tokens;
        if (token.front() == '-') token.remove_prefix(1);
        shape.integers &=
            token.size() <= longest_integer && token.find_first_not_of("0123456789") == token.npos;
    }
    shape.tokens = static_cast<std::size_t>(shape.tokens * scale);
    return shape;
}

IoHabits habits_of(std::string_view source, Family family) {
    switch (family) {
        case Family::c: return habits_in_c(Code(without_comments(source)));
        case Family::python: return habits_in_python(Code(without_hash_comments(source)));
        case Family::java: return habits_in_java(Code(without_comments(source)));
        default: return {};
    }
}

}  // namespace gauntlet::timing
