#include "generators/mutate/killers/hash_collisions.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/draw/numbers.h"
#include "generators/edit.h"
#include "generators/language/expressions.h"
#include "generators/split_cases.h"

namespace gauntlet {
namespace {

using mutating::Numbers;
using mutating::WordPair;

constexpr std::int64_t shortest_collision = 6;
constexpr std::size_t most_letters = 26;
constexpr std::int64_t least_modulus = 10'000;
constexpr std::size_t most_moduli = 3;
constexpr std::size_t most_bases = 6;

bool can_hold_words(const Node& node, Kind kind) {
    return node.kind == kind && node.rank > 0 && node.widest_length.high >= shortest_collision &&
           !node.is_size && !node.balanced && !node.distinct && node.order == Order::any &&
           (kind == Kind::text ? node.alphabet.size() > 1
                               : node.choices.empty() && node.pool == absent && !node.is_real);
}

bool allows_letter(const Node& node, std::int64_t letter) {
    return node.kind == Kind::text ? node.alphabet.find(static_cast<char>(letter)) != std::string::npos
                                   : node.widest.holds(letter);
}

// The longest run of letters that follow each other, or else the first two.
Numbers letters_for(const Node& node) {
    Numbers all(node.alphabet.begin(), node.alphabet.end());
    if (node.kind == Kind::number) {
        const Range near = specs::near_zero(
            node.widest.high > 1 ? node.widest.within({1, INT64_MAX}) : node.widest, most_letters - 1);
        for (Wide value = near.low; value <= near.high; ++value)
            all.push_back(static_cast<std::int64_t>(value));
    }
    Numbers longest;
    Numbers run;
    for (const std::int64_t letter : all) {
        if (!run.empty() && letter != run.back() + 1) run.clear();
        run.push_back(letter);
        if (run.size() > longest.size() && run.size() <= most_letters) longest = run;
    }
    all.resize(std::min<std::size_t>(all.size(), 2));
    return longest.size() > 1 ? longest : all;
}

// Primes first, since a base or modulus mostly is one.
Numbers likeliest(Numbers constants, std::size_t count) {
    std::stable_partition(constants.begin(), constants.end(),
                          [](std::int64_t value) { return value % 2 != 0; });
    std::stable_partition(constants.begin(), constants.end(), specs::is_prime);
    constants.resize(std::min(constants.size(), count));
    return constants;
}

}  // namespace

HashCollisions::HashCollisions(const InputSpec& spec, const Hints& hints) : mutator_(spec) {
    choose_fields();
    if (fields_.empty()) return;
    const auto is_listed = [&](NodeId id) {
        return mutator_.node(id).rank == 2 || specs::enclosing_loop(spec.syntax(), id) != absent;
    };
    if (std::ranges::any_of(fields_, is_listed)) placements_.push_back(Placement::two_of_a_list);
    if (fields_.size() > 1) placements_.push_back(Placement::two_fields);
    placements_.insert(placements_.end(), {Placement::side_by_side, Placement::mirrored});
    add_pairs(hints);
}

void HashCollisions::choose_fields() {
    const std::vector<Node>& nodes = mutator_.spec().syntax().nodes;
    longest_ = SIZE_MAX;
    for (const Kind kind : {Kind::text, Kind::number}) {
        for (NodeId id = 0; id < nodes[0].end; ++id) {
            if (!can_hold_words(nodes[id], kind)) continue;
            Numbers letters = fields_.empty() ? letters_for(nodes[id]) : letters_;
            letters.erase(std::ranges::find_if_not(
                              letters, [&](std::int64_t letter) { return allows_letter(nodes[id], letter); }),
                          letters.end());
            if (letters.size() < 2) continue;
            letters_ = std::move(letters);
            longest_ = std::min<std::size_t>(longest_, nodes[id].widest_length.high);
            fields_.push_back(id);
        }
        if (!fields_.empty()) return;
    }
}

void HashCollisions::add_pair(std::string name, std::function<std::optional<WordPair>()> find) {
    pairs_.emplace_back().name = std::move(name);
    pairs_.back().find = std::move(find);
}

void HashCollisions::add_pairs(const Hints& hints) {
    const auto has_room = [&](std::int64_t length) {
        return std::ranges::any_of(fields_,
                                   [&](NodeId id) { return mutator_.node(id).widest_length.high >= length; });
    };
    if (has_room(1024))
        add_pair("Thue–Morse words that collide modulo 2^64",
                 [] { return mutating::thue_morse_words(1024); });
    if (has_room(128))
        add_pair("Thue–Morse words that collide modulo 2^32", [] { return mutating::thue_morse_words(128); });
    if (has_room(129))
        add_pair("words that collide modulo 2^64 with an even base", mutating::words_for_even_base);

    Numbers bases = hints.constants;
    std::ranges::sort(bases);
    bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
    std::erase_if(bases, [](std::int64_t value) { return value < 2; });
    Numbers moduli(bases.rbegin(), bases.rend());
    std::erase_if(moduli, [](std::int64_t value) { return value < least_modulus || value % 2 == 0; });
    moduli = likeliest(std::move(moduli), most_moduli);
    if (!has_room(129)) moduli.push_back(std::int64_t{1} << 32U);
    bases = likeliest(std::move(bases), most_bases);
    for (const std::int64_t modulus : moduli) {
        for (const std::int64_t base : bases) {
            if (base >= modulus) continue;
            const mutating::PolynomialHash hash{static_cast<std::uint64_t>(base),
                                                static_cast<std::uint64_t>(modulus)};
            const std::string name = fmt::format("words that collide with base {} modulo {}", base, modulus);
            add_pair(name, [hash, letters = letters_.size(), longest = longest_] {
                return mutating::colliding_words(hash, letters, longest);
            });
            add_pair(name + ", lowest power first", [&forward = pairs_.back()] {
                std::optional<WordPair> words = forward.get();
                if (words)
                    for (Numbers& word : *words) std::ranges::reverse(word);
                return words;
            });
        }
    }
}

const std::optional<WordPair>& HashCollisions::LazyPair::get() const {
    std::call_once(searched, [this] { words = find(); });
    return words;
}

std::string HashCollisions::name(std::size_t number) const {
    constexpr std::array places{"as two of a list", "in different fields", "side by side",
                                "one beside the other reversed"};
    return fmt::format("{}, {}", pairs_[number / placements_.size()].name,
                       places[static_cast<std::size_t>(placements_[number % placements_.size()])]);
}

// One case with a list of two or more, if that can be had.
std::optional<Input> HashCollisions::small_input(Rng& rng) const {
    constexpr int most_draws = 16;
    const auto promise = [&](const Input& input) {
        std::size_t words = 0;
        for (const NodeId id : fields_) words += std::min<std::size_t>(input.columns[id].ends.size(), 2);
        return std::pair(case_count(mutator_.spec(), input) == 1, words);
    };
    std::optional<Input> best;
    for (int draw = 0; draw < most_draws; ++draw) {
        const Scale scale{2 + rng.below(7)};
        std::optional<Input> next = try_generate(mutator_.spec(), rng.next(), scale);
        if (!next) break;
        if (!best || promise(*next) > promise(*best)) best = std::move(next);
    }
    return best;
}

void HashCollisions::put_words(Input& input, NodeId field, const WordPair& words, Placement placement) const {
    const Node& node = mutator_.node(field);
    Column& column = input.columns[field];
    const auto word_at = [&](std::size_t place) {
        Numbers word = words[placement == Placement::two_of_a_list                       ? place
                             : placement == Placement::two_fields && field != fields_[0] ? 1
                                                                                         : 0];
        if (placement == Placement::side_by_side) word.insert(word.end(), words[1].begin(), words[1].end());
        if (placement == Placement::mirrored) word.insert(word.end(), words[1].rbegin(), words[1].rend());
        word.resize(std::max<std::size_t>(word.size(), node.widest_length.low));
        for (std::int64_t& letter : word) letter = letters_[letter];
        return word;
    };
    if (!node.widest_length.holds(word_at(0).size())) return;
    const std::size_t count = placement == Placement::two_of_a_list ? 2 : 1;
    if (node.rank == 2 && !column.ends.empty()) {
        Numbers cells;
        for (std::size_t row = 0; row < count; ++row)
            std::ranges::copy(word_at(row), std::back_inserter(cells));
        replace_values(input, field, 0, cells);
        column.rows[0] = count;
    }
    for (std::size_t at = 0; node.rank == 1 && at < std::min(count, column.ends.size()); ++at)
        replace_values(input, field, at, word_at(at));
}

// The numbers that point into the text name its two halves, in the ways that queries mostly do.
void HashCollisions::aim_queries(Input& input, std::int64_t length, Rng& rng) const {
    const mutating::Outline& outline = mutator_.outline();
    const std::vector<NodeId>& sizes = outline.length_axes[fields_[0]];
    std::vector<NodeId> indices = outline.amounts;
    std::erase_if(indices, [&](NodeId id) {
        return !mutator_.node(id).is_scalar() || std::ranges::count(sizes, outline.index_into[id]) == 0;
    });
    const std::array<std::array<std::int64_t, 4>, 4> ways{{{1, length, length + 1, 2 * length},
                                                           {1, length + 1, length, length},
                                                           {length, 1, length + 1, length},
                                                           {1, 2 * length, 1, 2 * length}}};
    const std::size_t first_way = rng.below(ways.size());
    std::size_t place = 0;
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const Node& node = mutator_.node(indices[at]);
        place = at > 0 && node.parent == mutator_.node(indices[at - 1]).parent ? place + 1 : 0;
        std::size_t way = first_way;
        for (std::int64_t& value : input.columns[indices[at]].values) {
            value = ways[way++ % ways.size()][place % 4];
            if (node.widest.low == 0) --value;
        }
    }
}

std::optional<Input> HashCollisions::input(std::size_t number, std::uint64_t seed) const {
    const std::optional<WordPair>& words = pairs_[number / placements_.size()].get();
    const Placement placement = placements_[number % placements_.size()];
    Rng rng(seed);
    const std::optional<Input> base = words ? small_input(rng) : std::nullopt;
    if (!base) return std::nullopt;
    Input input = *base;
    for (const NodeId field : fields_) put_words(input, field, *words, placement);
    if (input == *base) return std::nullopt;
    recount(mutator_.spec(), input);
    if (placement == Placement::side_by_side || placement == Placement::mirrored)
        aim_queries(input, std::ssize((*words)[0]), rng);
    return mutator_.mended(std::move(input));
}

}  // namespace gauntlet
