// Specs put together at random, over tiny ranges. Mutating bytes seldom gets past the parser; these always
// do, or fail for a reason that lies deeper.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "generators/random.h"

namespace gauntlet::spec_tests {

class SpecComposer {
public:
    explicit SpecComposer(std::uint64_t seed) : rng_(seed) {}

    std::string compose() { return block(0); }

private:
    using Names = std::vector<std::string>;

    std::string one_of(std::initializer_list<const char*> options) {
        return options.begin()[rng_.below(options.size())];
    }

    std::string declare(Names& names) { return names.emplace_back("f" + std::to_string(++fields_)); }

    std::string atom() {
        if (!scalars_.empty() && !rng_.one_in(3)) return rng_.pick(scalars_);
        return std::to_string(rng_.below(4));
    }

    std::string aggregate() {
        std::string text = one_of(
            {"sum", "sum", "prod", "len", "unique", "min", "max", "gcd", "sorted", "count", "", "term"});
        const std::string field = rng_.pick(lists_);
        if (text.empty()) return field + "[" + atom() + "]";
        if (text == "term") return "sum(" + field + "*" + atom() + ")";
        return text + "(" + field + (text == "count" ? ", " + atom() : "") + ")";
    }

    std::string term() {
        std::string text = !lists_.empty() && rng_.one_in(3) ? aggregate() : atom();
        if (!rng_.one_in(3)) return text;
        text += one_of({"+", "-", "-", "*", "/", "%", "^"});
        return text + atom();
    }

    std::string range() {
        std::string text = rng_.one_in(3) ? term() : one_of({"0", "1"});
        return text + ".." + (rng_.one_in(3) ? "min(3, " + term() + ")" : one_of({"1", "2", "3"}));
    }

    std::string condition() {
        std::string text = !lists_.empty() && rng_.one_in(2) ? aggregate() : term();
        text += one_of({" < ", " <= ", " == ", " != ", " >= ", " > "});
        text += term();
        if (!rng_.one_in(6)) return text;
        text += one_of({" and ", " or ", " and not "});
        return text + condition();
    }

    std::string property() { return one_of({"", "", "", " distinct", " increasing", " nonincreasing"}); }

    // Each piece is drawn in a statement of its own, since operands are evaluated in no fixed order.
    std::string field(int depth) {
        const std::string size = atom();
        const std::uint64_t kind = rng_.below(12);
        std::string rest = kind < 8 ? " in " + range() : "";
        if (kind < 5) {
            if (depth > 0 && rng_.one_in(4)) rest += property();
            return "int " + declare(scalars_) + rest;
        }
        if (kind < 8) rest += property();
        if (kind == 8) rest = " in {0, " + atom() + "}";
        if (kind <= 8) return "int " + declare(lists_) + "[" + size + "]" + rest;
        if (kind == 9) return "perm " + declare(lists_) + "[" + size + "]";
        if (kind == 10) return "parents " + declare(lists_) + " on " + size;
        rest = " on " + atom();
        for (const char* rule : {" simple", " connected", " directed", " acyclic", " bipartite"})
            if (rng_.one_in(3)) rest += rule;
        return "graph " + declare(lists_) + "[" + size + "]" + rest;
    }

    std::string inner(int depth, bool counts) {
        const std::size_t outer = scalars_.size();
        const std::string counter = counts ? " as " + declare(scalars_) : "";
        const std::size_t first = scalars_.size();
        std::string text = counter + " { " + block(depth + 1) + " }";
        lists_.insert(lists_.end(), scalars_.begin() + static_cast<std::ptrdiff_t>(first), scalars_.end());
        scalars_.resize(outer);
        return text;
    }

    std::string block(int depth) {
        std::string text = field(depth);
        for (auto left = rng_.between(depth == 0 ? 1 : 0, depth == 0 ? 3 : 1); left > 0; --left) {
            const std::uint64_t kind = rng_.below(depth < 2 ? 9 : 6);
            text += "; ";
            if (kind < 3) text += field(depth);
            if (kind >= 3 && kind < 6) text += "require " + condition();
            if (kind == 6 || kind == 7) text += "repeat " + atom();
            if (kind == 6 || kind == 7) text += inner(depth, true);
            if (kind == 8) text += "either" + inner(depth, false) + " or { \"9\" }";
        }
        return text;
    }

    Rng rng_;
    int fields_ = 0;
    Names scalars_;
    Names lists_;
};

}  // namespace gauntlet::spec_tests
