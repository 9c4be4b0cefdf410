// Every way to write a formula becomes one way.
#include <algorithm>
#include <cctype>
#include <set>

#include "base/text.h"
#include "generators/statement/page.h"
#include "generators/statement/regex.h"

namespace gauntlet::statement {
namespace {

// clang-format off
// A browser copies KaTeX with a line break before each formula, and around each index and power.
constexpr std::string_view katex_sign = R"(Score ?: \n\d| \n\S+\n\x{200b}?\n |10 \n\d+\n )";
constexpr Rewrite katex_rows[] = {
    {R"( \n(\S+)\n\x{200b}?\n )", "_{$1}"},
    {R"((?<=\S) \n(\S+)\n )", "^{$1}"},
    {R"(\n*\x{e020}\n= ?)", "≠"},
    {R"( \n(?!\n))", " "},
};

constexpr Rewrite quote_rows[] = {
    {R"([\x{a0}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}\t])", " "},
    {R"([\x{200b}\x{2061}-\x{2064}\x{feff}\x{e000}-\x{f8ff}‹›§¿])", ""},
    {R"(^> ?|^```$|^[-=_*]{4,} *$)", ""},
    {R"(```|``(?=[^`\n]*'')|''|[“”«»„])", "\""},
    {R"([‘’])", "'"},
    {R"(\\(?:texttt|t|mathtt)\{((?:[^{}\\]|\\.)*)\}|\\verb\|([^|]*)\||\{\\tt ([^{}]*)\})", "`$1$2$3`"},
    {R"(\$*["'`]\$*`([^`\n]+)`\$*["']\$*|\$+`([^`\n]+)`\$+)", "`$1$2`"},
    {R"(\\([#%&_]))", "$1"},
};
constexpr std::string_view quoted_text = R"x(`([^`\n]{1,40})`|(?<!\w)"([^"\n]{1,40})"|(?<!\w)['`]([^'\n ]{1,20}| )'(?!\w))x";

constexpr Rewrite symbol_rows[] = {
    {R"(\$|\\[()[\]]|\\(?:left|right|bigg?[lr]?|displaystyle|limits|rm|it|bf)(?![a-z])|\*\*|\\hspace{braces})", ""},
    {R"(!\[[^]]*\]\([^)]*\)|<image>)", "[image]"},
    {R"((?<![\w*)])\*([a-z][\w ]*)\*(?![\w(]))", "$1"},
    {R"(\\(?:text\w*|math\w+|operatorname|emph|underline|num|mbox) ?\{((?:[^{}]|{braces})*)\})", "$1"},
    {R"((?<=\d)(?:\\[,:; ] ?|\\thinspace ?|\{,\}|~)(?=\d{3}))", ""},
    {R"(\\[,:;! \\]|\\q?quad\b|\\$|(?<!\d)~|~(?!\d))", " "},
    {R"(．)", "."},
    {R"(，)", ", "},
    {R"(\\(?:le|leq|leqq|leqslant)(?![a-z])|[≤≦⩽])", "<="},
    {R"(\\(?:ge|geq|geqq|geqslant)(?![a-z])|[≥≧⩾])", ">="},
    {R"(\\(?:ne|neq|not ?=)(?![a-z])|≠|=\x{338}|\x{338}=)", "!="},
    {R"(\\lt(?![a-z])|＜|&lt;)", "<"},
    {R"(\\gt(?![a-z])|＞|&gt;)", ">"},
    {R"(\\(?:cdot|times|ast)(?![a-z])|[·⋅×∗∙])", "*"},
    {R"(\\(?:[lcvd]?dots[cb]?)(?![a-z])|[…⋯⋮︙]|\. \. \.|\.{3,}|\*\*\*)", "..."},
    {R"(\\(?:[lr]?vert|mid)(?![a-z])|∣)", "|"},
    {R"(\\sum(?![a-z])|(?-i)[∑Σ])", "∑"},
    {R"(\\in(?![a-z]))", "∈"},
    {R"(\\ell(?![a-z])|ℓ)", "l"},
    {R"(\\(min|max) ?\{(\((?:[^{}]|{braces})*\))\})", "$1$2"},
    {R"(\\(min|max|gcd)(?![a-z]))", "$1"},
    {R"(\\[dt]?frac ?\{((?:[^{}]|{braces})*)\} ?\{([^{}]*)\})", "($1)/($2)"},
    {R"(\\lfloor ?|⌊)", "("},
    {R"( ?\\rfloor|⌋)", ")"},
    {R"((?:\\\{|\\lbrace) *)", "{"},
    {R"( *(?:\\\}|\\rbrace))", "}"},
    {R"((?<=\w)--(?=\d))", "-"},
    {R"(\\%|\\[bp]?mod(?![a-z]))", "%"},
    {R"(-{2,3}|―|(?<= )–(?= [a-z]{2}))", "—"},
    {R"([−–‐‑])", "-"},
    {R"((?-i)і)", "i"},  // Cyrillic letters that pass for Latin ones
    {R"((?-i)с)", "c"},
    {R"((?-i)а)", "a"},
    {R"(ℎ)", "h"},
    {R"( +)", " "},
};

constexpr Rewrite number_rows[] = {
    {R"((?<=[<=]|[<=] )(\d+),(?=\d{3} ?<))", "$1, "},
    {R"((?<=[a-z]{2} )- (?=\d[\d*^]*(?: ?<| to | and )))", "-"},
    {R"(\b(min|max|gcd) \()", "$1("},
    {R"((?<![\d.,_^{])(\d{1,3})[, ](\d00|(?<=,)\d{3})(?:[, ](\d{3}))?(?:[, ](\d{3}))?(?:[, ](\d{3}))?(?:[, ](\d{3}))?(?![\d^]|,\d))", "$1$2$3$4$5$6"},
    {R"((?<=[(,;<=]|[(,;<=] ) ?- (?=\d))", "-"},
    {R"( ?([_^]) ?(?=[\w{]))", "$1"},
    {R"(\^\{ ?(\w+) ?\})", "^$1"},
    {R"(\^\{([^{}]*)\})", "^($1)"},
    {R"(\b(\d)\.(10\^))", "$1*$2"},
    {R"((?<=\d) ?x ?(?=10\^))", "*"},
    {R"((?<=\d) ?\(= ?[^()<>]*\))", ""},  // 2^17(=131072)
    {R"(\b(\d+)e(\d+)\b)", "$1*10^$2"},
};

// For text that has lost its superscripts.
constexpr Rewrite power_rows[] = {
    {R"((?<![\w^]|\d\.)10([2-9]|1[0-8])(?![\w^]|\.\d))", "10^$1"},
    {R"((?<![\w^]|\d\.)2(3[12]|6[1-4])(?![\w^]|\.\d))", "2^$1"},
    {R"((?<![\w^]|\d\.)2([36]0)(?![\w^]|\.\d))", "2^$1¿"},
    {R"((?<![\w^]|\d\.)(2(?:1[1-9]|2[0-46-9])|10(?!24\b)[1-9]\d+|2[a-z])(?![\w^]|\.\d))", "$1¿"},
    {R"(\b10 ?- ?(\d\d?)\b)", "10^(-$1)"},
    {R"(\b10(10{2,6})¿)", "10^$1¿"},
};

// For text that has lost only some of them.
constexpr Rewrite some_power_rows[] = {
    {R"((?<=\d\*|\d \* )10([4-9]|1[0-8])(?![\w^]|\.\d))", "10^$1"},
    {R"((?<![\w^.])10([4-9]|1[0-8])(?![\w^]|\.\d))", "10^$1¿"},
    {R"(\b10 ?- ?([4-9]|1[0-2])\b)", "10^(-$1)"},
};

constexpr Rewrite index_rows[] = {
    {R"((?:\b([ijk])|\([ijk] ?[-+] ?\d\))(?:[- ']|\^|-\^)?(?:th|st)\b)", "ith"},
    {R"((?<![\w'])([a-z])'(?=_))", "$1p"},
    {R"((?<![\w'])([a-z])'(?![\w']))", "$1p_{}"},
    {R"((?<![\w(])([fg])\((\w(?: ?- ?1)?)\))", "$1_{$2}"},
    {R"(\b([a-z]+)\[([^][]{1,7})\]\[([^][]{1,7})\])", "$1_{$2,$3}"},
    {R"(\b([a-z]+)\[([^][,]{1,7})\])", "$1_{$2}"},
    {R"((?<=[a-z\d])_(\d+|[a-z]+\b|[a-z]))", "_{$1}"},
    {R"((\.\.\.,? ?[a-z]+_\{(?:\w,? ?)?[a-z])_\{(?:(\d)|[a-z])\}\})", "$1$2}"},  // ..., a_{k_1}
    {R"((?<=\})(?=[a-z]+_))", " "},
    {R"((?<=[<=>] |[<=>])(\d+) ([a-z])(?= ?[-+<=),]|\.?$))", "$1*$2"},
    {R"(\b(\d+)([a-z])(?=\b|_))", "$1*$2"},
};

// For text that has lost its subscripts.
constexpr Rewrite flat_index_rows[] = {
    {R"(\b([a-z]+)([i1]), ?1, \1\2, ?2, \.\.\.,? \1\2, ?([a-z])\b)", "$1_{$2,1}, ..., $1_{$2,$3}"},
    {R"(\b([a-z]+)i1,? (?:\1i2,? )?\.\.\.,? \1i([a-z])\b)", "$1_{i,1}, ..., $1_{i,$2}"},
    {R"(\b([a-z]+?)([012])((?: ?[,<=>+]* ?\1\d)* ?[,<=>+]* ?\.\.\. ?[,<=>+]* ?)(?:\1[a-z] ?- ?1, )?\1((?:\d\*?)?[a-z](?:(?: - |-| \+ |\+)\d)?|\d+|\|[a-z]\|)(?!\w))", "$1_{$2}$3$1_{$4}"},
    {R"((?<=\})([a-z])(\d))", " $1_{$2}"},
    {R"((?-i)\b([A-Za-z])(?:i, ?j|ij)\b)", "$1_{i,j}"},
    {R"((?-i)\b([A-Za-z])i(?: ([-+]) |([-+]))1\b(?= ?[<>]|\)| for))", "$1_{i$2$31}"},
    {R"((?-i)\b([A-Za-z]\d?)([ij])\b(?!_))", "$1_{$2}"},
    {R"(\b([a-z])(\d)\b(?!_))", "$1_{$2}"},
};

constexpr std::string_view sequence = R"(\b([a-z]+)_\{([^{}]+)\}(?:,? ?\1_\{[^{}]+\})*,? ?\.\.\.?,? ?(?:\1_\{[^{}]+\}(?:,| and|, and)? ?)*\1_\{(?![ij]\},? (?:is|denotes|means))([^{}]+)\})";

// A word is a variable if it stands within bounds.
constexpr std::string_view long_variable = R"((?:^(?:• )?(?=(?-i:[A-Z]{2}) ?<)\K|\d ?<=? ?(?:[\w{}]+, ?)*\K|<=? ?(?=[a-z]+ ?<)\K|\|\K(?=[a-z]+\|))([a-z]{2,}\d?)\b(?=\|| ?(?:, ?[\w{}]+)* ?<))";
// clang-format on

// Letters in mathematical italics, as some browsers copy them, and raised or lowered digits.
std::string with_plain_letters(std::string_view text) {
    std::string plain = rewritten(text, R"([\x{1d434}-\x{1d467}])", [](const Match& match) {
        const int place = ((match[0][2] & 0x3f) << 6 | (match[0][3] & 0x3f)) - 0x434;
        return std::string(1, static_cast<char>(place < 26 ? 'A' + place : 'a' + place - 26));
    });
    plain = rewritten(rewritten(plain, "[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", "^{$0}"), "[₀-₉ᵢⱼₙₘ]+", "_{$0}");
    for (const std::string& pair :
         split_words("0⁰ 1¹ 2² 3³ 4⁴ 5⁵ 6⁶ 7⁷ 8⁸ 9⁹ -⁻ 0₀ 1₁ 2₂ 3₃ 4₄ 5₅ 6₆ 7₇ 8₈ 9₉ iᵢ jⱼ nₙ mₘ"))
        plain = replaced(plain, pair.substr(1), pair.substr(0, 1));
    return plain;
}

std::string with_quotes_sealed(std::string_view text) {
    return rewritten(text, quoted_text, [](const Match& match) {
        const std::string inner = match[1] + match[2] + match[3];
        // The form of a line, such as "1 x y", is no literal.
        if (has(inner, R"(^[^\s$]+(?: +\$?[a-z](?:[ij\d]|_\S+)?\$?)+ *$|^\$.+\$$)")) return "⟨" + inner + "⟩";
        return sealed(inner);
    });
}

bool is_word_at(std::string_view text, std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

// The length of the text at `at` that says `flat` again, perhaps with its spaces, indices and powers.
std::size_t length_of_copy(std::string_view text, std::size_t at, std::string_view flat) {
    constexpr std::string_view unseen = " _^{}";
    std::size_t end = at;
    for (const char c : flat) {
        while (end > at && end < text.size() && text[end] != c && unseen.find(text[end]) != unseen.npos)
            ++end;
        if (end == text.size() || text[end] != c) return 0;
        ++end;
    }
    while (end < text.size() && text[end] == '}') ++end;
    return end - at;
}

// A copy may hold each formula as it is drawn, then as it was typed, and then perhaps as drawn again.
std::string undoubled(std::string_view text, bool& is_proven) {
    constexpr std::size_t longest = 120;
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const bool may_start =
            (at == 0 || !is_word_at(text, at - 1)) && text[at] != '.' && (text[at] & 0x80) == 0;
        const std::string_view run = text.substr(at, may_start ? longest : 0);
        std::size_t size = std::min(run.find_first_of(" \n"), run.size());
        for (; size > 0; --size) {
            const std::string_view flat = run.substr(0, size);
            const std::size_t copy = length_of_copy(text, at + size, flat);
            std::size_t end = at + size + copy;
            if (copy > 0 && text.substr(end).starts_with(flat)) end += size;
            if (copy == 0 || is_word_at(text, end)) continue;
            is_proven = is_proven || (size > 3 && flat.find('<') != flat.npos);
            result += text.substr(at + size, copy);
            at = end;
            break;
        }
        if (size == 0) result += text[at++];
    }
    return result;
}

// a_{1}, a_{2}, ..., a_{n} as a_{1..n}, and a row of a matrix as a_{i,1..m}.
std::string folded_sequence(const Match& match) {
    std::string first = match[2];
    std::string last = first.size() == 2 ? rewritten(match[3], R"(^(\d)\*)", "$1") : match[3];
    if (first.find(',') == first.npos && first.size() == 2 && last.size() >= 2 && first[0] == last[0]) {
        first.insert(1, ",");
        last.insert(1, ",");
    }
    return match[1] + "_{" + first + ".." + last.substr(last.rfind(',') + 1) + "}";
}

// Lines that were broken only to fit the page are joined. Lists and the lines of a format stay.
std::string with_whole_paragraphs(std::string_view section, bool is_list) {
    std::string text;
    bool is_open = false;
    for (const std::string_view line : split_lines(section)) {
        const bool is_item = has(line, R"(^ *(?:[*•-]|\d+[.)]) )");
        const bool goes_on = is_list ? has(line, R"(^(?:[,.)]| [a-z(]))") : has(line, R"(\S)");
        if (!text.empty())
            text += (is_open || (text.ends_with(':') && has(line, "(?-i)^the "))) && goes_on && !is_item
                        ? " "
                        : "\n";
        text += trimmed(rewritten(line, R"(^ *[*•-] (?=\S))", "• "));
        const std::string_view last = std::string_view(text).substr(text.rfind('\n') + 1);
        is_open = has(last, R"((?-i)[a-z]{2} .*[a-z]{2}.*[^.:!?]$)") && !has(last, "^(?:title:|.*limit)");
    }
    return rewritten(text, R"((?<=\() +| +(?=[,)]|\.(?!\.)))", "");
}

void mark_long_variables(std::span<std::string* const> sections, bool has_lost_indices) {
    std::set<std::string> words;
    for (std::string* section : sections) {
        std::string text = *section;
        // One list may hold several, and a search finds the last of them.
        for (int round = 0; round < 4; ++round) {
            for (const Match& match : search_all(text, long_variable)) words.insert(match[1]);
            text = rewritten(text, long_variable, "x");
        }
    }
    for (std::string* section : sections) {
        *section = rewritten(*section, R"(\b[a-z]{2,}\d?\b(?![_(]|[^{}]*\}))", [&](const Match& match) {
            const std::string& word = match[0];
            if (!words.contains(word) || has(word, "^(?:and|or|the|length|number)$")) return word;
            if (has_lost_indices && word.ends_with('i')) return word.substr(0, word.size() - 1) + "_{i}";
            return word + "_{}";
        });
    }
}

}  // namespace

// Each byte becomes a character of a private range, which no pattern for words or formulas can match.
std::string sealed(std::string_view literal) {
    std::string text = "‹";
    for (const unsigned char c : literal)
        text += {'\xee', static_cast<char>(0x80 | c >> 6), static_cast<char>(0x80 | (c & 0x3f))};
    return text + "›";
}

std::string unsealed(std::string_view text) {
    return rewritten(text, R"(([\x{e000}-\x{e0ff}])|[‹›])", [](const Match& match) {
        if (match[1].empty()) return std::string();
        return std::string(1, static_cast<char>((match[1][1] & 3) << 6 | (match[1][2] & 0x3f)));
    });
}

void normalise_notation(Page& page) {
    std::string* const sections[] = {&page.constraints, &page.input, &page.legend, &page.output, &page.notes};
    const auto all = [&] { return page.legend + page.constraints + page.input + page.output; };
    const bool is_katex = has(all(), katex_sign);
    const bool has_source = has(all(), R"(\$[^$\n]+\$|\\le)");
    bool is_doubled = false;
    for (std::string* text : sections) {
        if (is_katex) *text = rewritten(*text, katex_rows);
        *text = with_quotes_sealed(rewritten(with_plain_letters(*text), quote_rows));
        *text = rewritten(*text, symbol_rows);
        undoubled(*text, is_doubled);
    }
    for (std::string* text : sections) {
        if (is_doubled) *text = undoubled(*text, is_doubled);
        *text = rewritten(with_whole_paragraphs(*text, text == &page.constraints), number_rows);
    }
    const bool has_powers = has(all(), R"(\^)");
    const bool has_indices = has(page.constraints + page.input, R"([a-z]_[\w{])");
    for (std::string* text : sections) {
        if (!has_powers && !has_source)
            *text = rewritten(*text, power_rows);
        else if (!has_source)
            *text = rewritten(*text, some_power_rows);
        if (!has_indices) *text = rewritten(*text, flat_index_rows);
        *text = rewritten(*text, index_rows);
        *text = rewritten(*text, R"(_\{[^{}]*\})",
                          [](const Match& index) { return replaced(index[0], " ", ""); });
        *text = rewritten(*text, sequence, folded_sequence);
    }
    mark_long_variables(std::span(sections).first(2), !has_indices);
}

std::vector<std::string> sentences_of(std::string_view section) {
    std::vector<std::string> sentences;
    for (
        const std::string& part : split_at(
            section,
            R"((?-i)\n|(?<!\.\.|i\.e|e\.g|i\. e|[Mm]r|Mrs|Dr)[.!?]\K +(?=[A-Z‹]|\d+ [a-z]|[a-z]_|[a-z]th |[a-z] [a-z]{2})|[a-z)]\.\K(?=[A-Z][a-z]+ ))"))
        if (has(part, R"([\w‹]|\.\.|^:$)")) sentences.emplace_back(trimmed(rewritten(part, "^• ", "")));
    return sentences;
}

std::string as_shown(std::string_view sentence) {
    constexpr Rewrite rows[] = {
        {R"(_\{\}|¿)", ""}, {R"(_\{(\w)\})", "_$1"}, {"[‹⟨⟩›]", "\""}, {R"(\bith\b)", "i-th"}};
    return printable(unsealed(rewritten(std::string(sentence), rows)));
}

}  // namespace gauntlet::statement
