#include "generators/mutate/killers/colliding_words.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "generators/random.h"

namespace gauntlet::mutating {
namespace {

constexpr std::uint64_t largest_for_birthday = std::uint64_t{1} << 33U;
constexpr std::size_t longest_tree = 1 << 14;

// What each place of a word is worth.
std::vector<std::uint64_t> place_values(PolynomialHash hash, std::size_t length) {
    std::vector<std::uint64_t> powers(length, 1);
    for (std::size_t at = length - 1; at > 0; --at)
        powers[at - 1] = Wide{powers[at]} * hash.base % hash.modulus;
    return powers;
}

// Among about √modulus random words, two collide.
std::optional<WordPair> by_birthday(PolynomialHash hash, std::size_t letters, std::size_t length) {
    const std::vector<std::uint64_t> powers = place_values(hash, length);
    const auto word_of = [&](std::uint64_t seed) {
        Rng rng(seed);
        Numbers word(length);
        for (std::int64_t& letter : word) letter = static_cast<std::int64_t>(rng.below(letters));
        return word;
    };
    std::unordered_map<std::uint64_t, std::uint64_t> seeds;  // by hash
    const std::uint64_t tries = 4 * specs::square_root(hash.modulus);
    for (std::uint64_t seed = 0; seed < tries; ++seed) {
        const Numbers word = word_of(seed);
        std::uint64_t sum = 0;
        for (std::size_t at = 0; at < length; ++at) sum += powers[at] * word[at];
        const auto [known, is_new] = seeds.emplace(sum % hash.modulus, seed);
        if (!is_new && word_of(known->second) != word) return WordPair{word_of(known->second), word};
    }
    return std::nullopt;
}

// Sorts the place values and subtracts neighbours, over and over. They get smaller each round, and a zero
// says at which places the two words must differ, and in which direction.
std::optional<WordPair> by_tree(PolynomialHash hash, std::size_t length) {
    struct Sum {
        std::uint64_t value;
        std::array<std::vector<std::size_t>, 2> places;  // added, subtracted
    };
    std::vector<Sum> sums;
    for (const std::uint64_t power : place_values(hash, length))
        sums.push_back({power, {{{sums.size()}, {}}}});
    for (;; sums.resize(sums.size() / 2)) {
        std::ranges::stable_sort(sums, {}, &Sum::value);
        if (sums[0].value == 0) break;
        if (sums.size() == 1) return std::nullopt;
        for (std::size_t at = 0; at + 1 < sums.size(); at += 2) {
            Sum difference = std::move(sums[at + 1]);
            difference.value -= sums[at].value;
            for (const int side : {0, 1})
                std::ranges::copy(sums[at].places[1 - side], std::back_inserter(difference.places[side]));
            sums[at / 2] = std::move(difference);
        }
    }
    WordPair words{Numbers(length), Numbers(length)};
    for (const int side : {0, 1})
        for (const std::size_t place : sums[0].places[side]) words[side][place] = 1;
    return words;
}

}  // namespace

WordPair thue_morse_words(std::size_t length) {
    WordPair words;
    for (std::size_t at = 0; at < length; ++at)
        for (const int side : {0, 1}) words[side].push_back((std::popcount(at) + side) % 2);
    return words;
}

WordPair words_for_even_base() {
    WordPair words{Numbers(129), Numbers(129)};
    words[1][64] = 1;
    return words;
}

std::optional<WordPair> colliding_words(PolynomialHash hash, std::size_t letters, std::size_t longest) {
    if (hash.modulus <= largest_for_birthday) {
        const std::size_t bits = std::bit_width(hash.modulus) + 2;
        if (2 * bits <= longest) letters = 2;
        const std::size_t bits_a_letter = std::bit_width(letters) - 1;
        return by_birthday(hash, letters, std::min(longest, (bits + bits_a_letter - 1) / bits_a_letter));
    }
    for (std::size_t length = 64; length <= std::min(longest, longest_tree); length *= 2)
        if (std::optional<WordPair> words = by_tree(hash, length)) return words;
    return std::nullopt;
}

}  // namespace gauntlet::mutating
