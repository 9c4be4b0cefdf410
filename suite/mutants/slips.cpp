#include "suite/mutants/slips.h"

#include <fmt/core.h>

#include <map>

#include "base/hash.h"
#include "base/text.h"
#include "suite/mutants/slip_rules.h"

namespace gauntlet {
namespace {

const std::map<std::string_view, std::string_view> near_comparisons = {
    {"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}};

const std::map<std::string_view, std::string_view> confused_words = {{"min", "max"},
                                                                     {"max", "min"},
                                                                     {"lower_bound", "upper_bound"},
                                                                     {"upper_bound", "lower_bound"},
                                                                     {"bisect_left", "bisect_right"},
                                                                     {"bisect_right", "bisect_left"},
                                                                     {"stable_sort", "sort"},
                                                                     {"floor", "ceil"},
                                                                     {"ceil", "floor"},
                                                                     {"break", "continue"},
                                                                     {"continue", "break"},
                                                                     {"+=", "="},
                                                                     {"-=", "+="},
                                                                     {"|=", "="},
                                                                     {"^=", "|="},
                                                                     {"&&", "||"},
                                                                     {"||", "&&"},
                                                                     {"and", "or"},
                                                                     {"or", "and"}};

bool ends_operand(const SourceToken& token) {
    return token.is_number() || token.is_any({")", "]"}) ||
           (token.is_word() && !token.is_any({"return", "in", "else", "if", "and", "or", "not"}));
}

// The slips in one site.
class SiteSlips {
public:
    SiteSlips(const SlipWriter& writer, const CodeSite& site)
        : writer_(writer), code_(writer.tokens), site_(site), all_(site.tokens) {}

    void add() const {
        using Site = CodeSite::Kind;
        if (site_.kind == Site::statement && is_plumbing()) return;
        if (site_.kind == Site::statement) drop_statement();
        if (site_.kind == Site::statement) shift_middle();
        if (site_.kind == Site::guard) writer_.replace(special_case, all_, never());
        if (site_.kind == Site::loop_condition) loop_once();
        if (site_.kind == Site::guard || site_.kind == Site::loop_condition) drop_operands();
        if (site_.kind == Site::loop_end ||
            (site_.kind == Site::loop_condition && code_[all_.begin + 1].is("<") &&
             code_.find(all_, {"&&", "||", "and", "or"}) == all_.end))
            shift(off_by_one, {all_.begin + (site_.kind == Site::loop_end ? 0 : 2), all_.end}, "-");
        if (site_.kind == Site::loop_start && !code_[all_.begin].is_number()) shift(off_by_one, all_, "+");
        if (site_.kind == Site::loop_start && !code_[all_.begin].is_number()) shift(off_by_one, all_, "-");
        for (std::size_t at = all_.begin; at < all_.end; ++at) {
            if (!code_[at].is_angle) change_token(at);
        }
    }

private:
    using enum Slip::Kind;

    void change_token(std::size_t at) const {
        const bool follows_operand = at > all_.begin && ends_operand(code_[at - 1]);
        swap_token(at);
        if (code_[at].is_number()) change_number(at);
        if (code_[at].is_any({"+", "-", "%"}) && follows_operand) change_arithmetic(at);
        if (code_[at].is("[") && follows_operand) shift_index(at);
        if (code_[at].is_word() && code_[at + 1].is("(")) change_call(at);
    }

    std::string never() const {
        return writer_.is_python() ? "False" : writer_.outline.dialect == SourceDialect::c ? "0" : "false";
    }

    bool mentions(std::initializer_list<std::string_view> words) const {
        return std::any_of(code_.all.begin() + all_.begin, code_.all.begin() + all_.end,
                           [&](const SourceToken& token) { return token.is_any(words); });
    }

    bool is_plumbing() const {
        return mentions({"sync_with_stdio", "tie", "assert", "cerr", "stderr", "freopen", "reserve", "flush",
                         "fflush"}) &&
               !code_[all_.begin].is("tie");
    }

    // Java refuses to read a variable that may have no value, and says so on some other line.
    bool may_be_first_value(std::string_view name) const {
        for (std::size_t at = 1; writer_.outline.dialect == SourceDialect::java && at < code_.size(); ++at) {
            const bool follows_type = (code_[at - 1].is_word() && !code_[at - 1].is("return")) ||
                                      code_[at - 1].is_any({"]", ","}) || code_[at - 1].is_angle;
            if (code_[at].is(name) && follows_type && code_[at + 1].is_any({";", ","})) return true;
        }
        return false;
    }

    void drop_statement() const {
        const std::size_t equals = code_.find(all_, {"="});
        const bool is_first_value =
            equals < all_.end && (may_be_first_value(code_[equals - 1].text) ||
                                  (writer_.is_python() && is_first_mention(all_.begin)));
        if (is_first_value || code_[all_.begin].is_any({"return", "throw", "raise"}) ||
            mentions({"cin", "cout", "scanf", "printf", "puts", "print", "println", "input", "readline"}))
            return;
        const std::size_t value = equals + (code_[equals + 1].is("-") ? 2 : 1);
        const bool sets_constant =
            value + (writer_.is_python() ? 1 : 2) == all_.end &&
            (code_[value].is_number() || code_[value].is_any({"false", "true", "False", "True"}));
        const Slip::Kind kind = mentions({"%="}) ? missing_modulo
                                : sets_constant || mentions({"clear", "memset", "fill", "assign", "reset"})
                                    ? missing_reset
                                    : missing_step;
        writer_.replace(kind, all_, writer_.is_python() ? "pass" : ";");
    }

    bool is_first_mention(std::size_t at) const {
        return code_[at + 1].is_any({"=", ","}) &&
               code_.all.begin() + at == std::ranges::find(code_.all, code_[at].text, &SourceToken::text);
    }

    void loop_once() const {
        const std::size_t keyword = all_.begin - 2;
        // Python would only find out while running that a `break` has lost its loop.
        if (!writer_.is_python() && code_[keyword].is("while") && !code_[all_.end + 1].is(";"))
            writer_.replace(wrong_operation, {keyword, keyword + 1}, "if");
    }

    // As in a binary search.
    void shift_middle() const {
        const std::size_t value = all_.begin + 2;
        if (!code_[value - 1].is("=") || !code_[value].is_any({"mid", "m", "md", "middle"}) ||
            value + (writer_.is_python() ? 1 : 2) != all_.end)
            return;
        for (const char* sign : {"-", "+"}) shift(off_by_one, {value, value + 1}, sign);
    }

    void drop_operands() const {
        const std::size_t either = code_.find(all_, {"||", "or"});
        const std::size_t joint = either < all_.end ? either : code_.find(all_, {"&&", "and"});
        if (joint == all_.end) return;
        const std::vector<Stretch> parts = code_.split(all_, code_[joint].text);
        writer_.remove_leading(special_case, {all_.begin, joint + 1});
        for (std::size_t part = 1; part < parts.size(); ++part)
            writer_.remove(special_case, {parts[part].begin - 1, parts[part].end});
    }

    // Adds or takes one. Where that undoes a "+ 1" or "- 1", another rule has done it.
    void shift(Slip::Kind kind, Stretch operand, std::string_view sign) const {
        if (operand.begin >= operand.end ||
            (code_[operand.end - 1].is("1") && code_[operand.end - 2].is_any({"+", "-"})))
            return;
        const bool binds_loosely = code_.find(operand, {"<<", ">>", "&", "|", "^", "?", "if", ":", ",", "=",
                                                        "<", ">", "=="}) < operand.end;
        if (!binds_loosely)
            writer_.replace(kind, operand, fmt::format("{} {} 1", writer_.text_of(operand), sign));
    }

    void shift_index(std::size_t bracket) const {
        const Stretch index = code_.inside(bracket);
        if (index.end != index.begin + 1 || !code_[index.begin].is_word()) return;
        for (const char* sign : {"-", "+"}) shift(shifted_index, index, sign);
    }

    void swap_token(std::size_t at) const {
        const std::string_view text = code_[at].text;
        if (near_comparisons.contains(text))
            writer_.replace(comparison, {at, at + 1}, std::string(near_comparisons.at(text)));
        const bool is_variable = code_[at].is_any({"min", "max", "floor", "ceil"}) && !code_[at + 1].is("(");
        if (confused_words.contains(text) && !is_variable)
            writer_.replace(wrong_operation, {at, at + 1}, std::string(confused_words.at(text)));
    }

    // A small number that stands by itself: a first value, or what something is compared with.
    void change_number(std::size_t at) const {
        const SourceToken& before = code_[at - 1];
        const bool ends =
            at + 1 == all_.end || code_[at + 1].is_any({";", ")", ",", "&&", "||", "?", "and", "or"});
        const bool starts = at == all_.begin ||
                            before.is_any({"=", "==", "!=", "<", ">", "<=", ">=", "return", "?", ":"}) ||
                            (before.is("(") && code_[at - 2].is("range"));
        const std::string_view digits = code_[at].text;
        if (!ends || !starts || digits.size() > 2 || digits.find_first_not_of("0123456789") != digits.npos)
            return;
        if (before.is("return") && digits == "0" && writer_.outline.dialect <= SourceDialect::cpp &&
            code_[at + 2].is("}") && at + 3 == code_.size())
            return;
        const int value = std::stoi(std::string(digits));
        // Beside these comparisons, one of the two changes is the same as another comparison.
        if (!before.is_any({"<", ">="}))
            writer_.replace(off_by_one, {at, at + 1},
                            std::to_string(value + (before.is_any({">", "<="}) || value == 0 ? 1 : -1)));
        if (before.is_any({"<", ">="}) && value > 0)
            writer_.replace(off_by_one, {at, at + 1}, std::to_string(value - 1));
        if (site_.kind == CodeSite::Kind::loop_start && value > 0)
            writer_.replace(off_by_one, {at, at + 1}, std::to_string(value + 1));
    }

    std::size_t end_of_operand(std::size_t at) const {
        for (at = code_.after(at); at < all_.end && code_[at].is_any({"(", "[", ".", "->", "::"});)
            at = code_[at].is_any({"(", "["}) ? code_.after(at) : at + 2;
        return std::min(at, all_.end);
    }

    void change_arithmetic(std::size_t sign) const {
        const std::size_t end = end_of_operand(sign + 1);
        const bool is_whole_term = end == all_.end || !code_[end].is_any({"*", "/", "%", "//", "**"});
        if (code_[sign].is("%")) {
            if (!code_[end].is("**")) writer_.remove(missing_modulo, {sign, end});
        } else if (code_[sign + 1].is_any({"1", "2"}) && is_whole_term) {
            writer_.remove(off_by_one, {sign, end});
        } else if (code_[end].is(")") && code_[end + 1].is("%") && code_[end + 2].is(code_[sign + 1].text)) {
            writer_.remove(missing_modulo, {sign, end});  // (a - b + MOD) % MOD
        } else {
            writer_.replace(wrong_operation, {sign, sign + 1}, code_[sign].is("+") ? "-" : "+");
        }
    }

    void change_call(std::size_t name) const {
        const std::vector<Stretch> arguments = code_.split(code_.inside(name + 1), ",");
        const Stretch call{code_[name - 1].is_any({"::", "."}) ? name - 2 : name, code_.after(name + 1)};
        const bool picks = code_[name].is_any({"min", "max"}) && arguments.size() == 2;
        if (picks || (code_[name].is_any({"abs", "llabs", "fabs", "sorted"}) && arguments.size() == 1)) {
            for (const Stretch argument : arguments) {
                if (argument.begin == argument.end) continue;
                const bool is_simple = end_of_operand(argument.begin) == argument.end;
                writer_.replace(
                    special_case, call,
                    is_simple ? writer_.text_of(argument) : "(" + writer_.text_of(argument) + ")");
            }
        }
        if (writer_.is_python() && code_[name].is("range")) {
            const Stretch last = arguments[arguments.size() > 1 ? 1 : 0];
            for (const char* sign : {"-", "+"}) shift(off_by_one, last, sign);
            if (arguments.size() == 1 && last.begin < last.end)
                writer_.replace(off_by_one, last, "1, " + writer_.text_of(last));
        }
    }

    const SlipWriter& writer_;
    const SourceTokens& code_;
    const CodeSite& site_;
    Stretch all_;
};

void add_slip(const SlipWriter& writer, Slip::Kind kind, Stretch bytes, std::string replacement) {
    const SourceOutline& outline = writer.outline;
    if (bytes.begin < bytes.end && bytes.of(outline.text) != replacement)
        writer.slips.push_back(
            {kind, outline.line_of(bytes.begin), bytes, std::move(replacement), outline.site_around(bytes)});
}

}  // namespace

void SlipWriter::replace(Slip::Kind kind, Stretch part, std::string replacement) const {
    if (!tokens[part.begin].is_conditional) add_slip(*this, kind, tokens.bytes(part), std::move(replacement));
}

void SlipWriter::remove(Slip::Kind kind, Stretch part) const {
    add_slip(*this, kind, {tokens.bytes({part.begin - 1, part.begin}).end, tokens.bytes(part).end}, "");
}

void SlipWriter::remove_leading(Slip::Kind kind, Stretch part) const {
    add_slip(*this, kind, {tokens[part.begin].offset, tokens[part.end].offset}, "");
}

std::string Slip::applied_to(std::string_view text, Stretch part) const {
    return fmt::format("{}{}{}", Stretch{part.begin, replaced.begin}.of(text), replacement,
                       Stretch{replaced.end, part.end}.of(text));
}

std::string_view name_of(Slip::Kind kind) {
    constexpr std::string_view names[] = {"type too narrow",  "array too short",      "infinity too small",
                                          "missing modulo",   "missing special case", "missing reset",
                                          "wrong comparison", "off by one",           "missing step",
                                          "wrong operation",  "index off by one"};
    return names[static_cast<int>(kind)];
}

std::vector<Slip> slips_in(const SourceOutline& outline) {
    std::vector<Slip> slips;
    add_range_slips(outline, slips);
    const SlipWriter writer{outline, outline.code, slips};
    for (const CodeSite& site : outline.sites) SiteSlips(writer, site).add();

    std::ranges::stable_sort(slips, {}, [](const Slip& slip) { return slip.replaced.begin; });
    std::set<std::uint64_t> programs;
    std::erase_if(slips, [&](const Slip& slip) {
        return !programs.insert(hash64(slip.applied_to(outline.text, {0, outline.text.size()}))).second;
    });
    return slips;
}

}  // namespace gauntlet
